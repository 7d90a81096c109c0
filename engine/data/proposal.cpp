#include "data/proposal.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <QRegularExpression>

#include "core/qt_text.h"
#include "core/text.h"
#include "core/units.h"
#include "data/row_groups.h"

namespace digestwin {
namespace {

/// In lower case without accents, with a space before, between and after them.
QString wordsOf(std::string_view heading) {
    static const QRegularExpression kAccents(R"(\p{M})");
    static const QRegularExpression kBreaks(R"([^\p{L}\p{N}%]+)");
    const QString plain = toQString(heading.substr(0, 300))
                              .normalized(QString::NormalizationForm_KD)
                              .toLower()
                              .remove(kAccents);
    return QString(" " + plain + " ").replace(kBreaks, " ");
}

/// The first that matches decides.
const std::vector<std::pair<QRegularExpression, Role>>& vocabulary() {
    const auto rule = [](const char* pattern, Role role) {
        return std::pair(QRegularExpression(pattern), role);
    };
    // clang-format off
    static const std::vector kRules{
        rule("fos ?tac|vfa ?alk|influent|effluent|factor|price|cost|yield| h2s | o2 ", Role::Other),
        rule("natural gas|erdgas|flare|fackel", Role::Other),
        rule("^(?=.* (feed|inlet|zulauf|water|jacket) ).*( ph | tan | nh[34]|ammoni|temp)", Role::Other),
        rule("free (ammonia|nh3)|nh3 free| fan ", Role::Other),
        rule("^ (reactor|reaktor|reacteur|reator|digester|fermenter|tank|sheet)( id| no| name)? $", Role::Reactor),
        rule("(ambient|outside|outdoor|aussen|au\u00dfen| air ).*(temp| t )|(temp| t ).*(amb|outside| air )", Role::AmbientTemperature),
        rule("gas ?(temp|t )|temp.* (bio)?gas", Role::GasTemperature),
        rule("pco2", Role::Pco2),
        rule("press|druck|presion", Role::GasPressure),
        rule("temp", Role::DigesterTemperature),
        rule("(methan|metan|ch4).*(content|fraction|share|gehalt|conc)", Role::MethaneFraction),
        rule("bio ?ga[sz]|faulgas", Role::Biogas),
        rule("methan|metan|ch4", Role::Methane),
        rule(" gas |gasmenge|gasertrag|^ volume $", Role::Biogas),
        rule(" ph ", Role::Ph),
        rule(" t?vfas? |volatile fatty| fos | agv ", Role::Vfa),
        rule(" alk|alcal| tac ", Role::Alkalinity),
        rule(" tan | nh4| nh3 n |ammoni", Role::Tan),
        rule(" olr |loading|raumbelastung", Role::LoadingRate),
        rule(" [hs]rt |retention|verweilzeit", Role::RetentionTime),
        rule(" t?cod | csb | dqo ", Role::Cod),
        rule(" vs |volatile solids| ots ", Role::VolatileSolids),
        rule(" ts |total solids|dry matter", Role::TotalSolids),
        rule(" c n ", Role::CarbonToNitrogen),
        rule("moisture|feuchte", Role::Moisture),
        rule("flow| q |zulauf", Role::Flow),
        rule("feed|substrat|manure|slurry|gulle|sludge|maize|mais|silage|straw|litter|crop|waste|grass|whey",
             Role::Feedstock)};
    // clang-format on
    return kRules;
}

/// "Dig1" in "Dig1-VFA_mgL".
std::string reactorIn(const std::string& heading) {
    static const QRegularExpression kReactor(
        R"((?<![\p{L}\d])(?:dig(?:ester)?|fermenter|rea[ck]tor|tank|tubo|ad|[rdf])[ _-]?\d{1,2}(?![\p{L}\d]))",
        QRegularExpression::CaseInsensitiveOption);
    return kReactor.match(toQString(heading)).captured().toStdString();
}

/// The one feed column that shares a telling word with the heading, as "HSW-VS" does with "V-HSW".
std::string feedDescribedBy(const ColumnMapping& column, const std::vector<ColumnMapping>& all) {
    const std::string bare = column.name.substr(0, column.name.find_first_of("(["));
    for (const QString& word : wordsOf(bare).split(' ', Qt::SkipEmptyParts)) {
        const auto shares = [&](const ColumnMapping& other) {
            return isFeed(other.role) && wordsOf(other.name).contains(' ' + word + ' ');
        };
        if (word.size() > 1 && std::ranges::count_if(all, shares) == 1)
            return std::ranges::find_if(all, shares)->name;
    }
    return {};
}

/// Whether rows of the same time agree on a value that varies: the plant's, copied to each reactor.
bool isSharedByRows(const RawColumn& column, const RawTable& table, const RowGroups& groups) {
    std::size_t pairs = 0;
    double least = INFINITY;
    double most = -INFINITY;
    for (std::size_t i = 1; i < groups.all.size(); ++i) {
        const double a = column.values[groups.all[i - 1]];
        const double b = column.values[groups.all[i]];
        if (table.times[groups.all[i - 1]] != table.times[groups.all[i]] || std::isnan(a + b))
            continue;
        if (a != b) return false;
        ++pairs;
        least = std::min(least, a);
        most = std::max(most, a);
    }
    return pairs >= 3 && most > least;
}

ColumnMapping proposalFor(const RawColumn& column) {
    ColumnMapping mapped{
        .name = column.name, .role = roleOfHeading(column.name, column.unit), .unit = column.unit};
    if (column.text && mapped.role != Role::Reactor) mapped.role = Role::Other;
    if (const auto unit = parseUnit(column.unit); unit && unit->normal)
        mapped.basis = Basis::Normal;
    if (mapped.role != Role::Reactor) mapped.owner = reactorIn(column.name);
    return mapped;
}

/// What one heading alone cannot tell.
void refine(ColumnMapping& column, const RawColumn& raw, const Mapping& mapping,
            const RawTable& table, const RowGroups& groups) {
    const auto has = [&](Role role) {
        return std::ranges::count(mapping.columns, role, &ColumnMapping::role) > 0;
    };
    // A bare "Temperature" beside a pressure is that of a gas counter.
    if (column.role == Role::DigesterTemperature && has(Role::GasPressure) &&
        !wordsOf(column.name).trimmed().contains(' ')) {
        column.role = Role::GasTemperature;
    }
    if (describesFeed(column.role) && column.owner.empty())
        column.owner = feedDescribedBy(column, mapping.columns);
    if (groups.reactors.empty() || raw.time || raw.text || column.role == Role::Reactor ||
        !column.owner.empty())
        return;
    const bool shared = column.role == Role::AmbientTemperature ||
                        (isGas(column.role) && isSharedByRows(raw, table, groups));
    if (!shared) column.owner = ColumnMapping::kEachReactor;
}

/// Keeps those that the user has described, and adds those that the columns and rows name.
void listReactors(Mapping& mapping, const RowGroups& groups) {
    std::vector<std::string> names;
    for (const auto& reactor : groups.reactors) names.push_back(reactor.name);
    for (const ColumnMapping& column : mapping.columns) {
        const bool reactor = !column.owner.empty() && column.owner != ColumnMapping::kEachReactor &&
                             mapping.find(column.owner) == nullptr;
        if (reactor) names.push_back(column.owner);
    }
    if (names.empty() && mapping.reactors.empty()) names.emplace_back("Digester");
    for (const std::string& name : names) {
        if (std::ranges::count(mapping.reactors, name, &ReactorDescription::name) == 0)
            mapping.reactors.push_back({name});
    }
}

}  // namespace

Role roleOfHeading(std::string_view heading, std::string_view unit) {
    static const QRegularExpression kMethane("methan|metan|ch4");
    // "Biogas (m3 CH4/d)" is methane, and "Load (kg VS/d)" is no VS.
    const auto parsed = parseUnit(unit);
    std::string name(heading);
    if (const auto at = name.rfind(unit); !unit.empty() && at != std::string::npos)
        name.erase(at, unit.size());
    const QString words = wordsOf(name);
    const auto is = [&](Dimension dimension) { return parsed && parsed->dimension == dimension; };
    if (is(Dimension::Percent) && words.contains(kMethane)) return Role::MethaneFraction;
    if (is(Dimension::Volume) && parsed && parsed->substance == "ch4") return Role::Methane;

    for (const auto& [pattern, role] : vocabulary()) {
        if (!words.contains(pattern)) continue;
        const bool amount = isGas(role) || isFeed(role);
        return amount && parsed && !is(Dimension::Volume) && !is(Dimension::Mass) ? Role::Other
                                                                                  : role;
    }
    if (is(Dimension::Temperature)) return Role::DigesterTemperature;
    if (parsed && parsed->normal) return Role::Biogas;
    return is(Dimension::Mass) || unit == "gal" ? Role::Feedstock : Role::Other;
}

Mapping completed(Mapping mapping, const RawTable& table) {
    std::vector<ColumnMapping> columns;
    std::vector<std::size_t> proposed;
    std::map<std::size_t, Role> stated;
    for (const RawColumn& column : table.columns) {
        const ColumnMapping* known = mapping.find(column.name);
        const bool open = known == nullptr || known->owner == ColumnMapping::kProposed;
        if (open) proposed.push_back(columns.size());
        ColumnMapping& mapped = columns.emplace_back(open ? proposalFor(column) : *known);
        if (known != nullptr && known->role != Role::Time && !column.time)
            stated[columns.size() - 1] = mapped.role = known->role;
        if (!mapped.fileUnit.empty() && !column.unit.empty() && mapped.fileUnit != column.unit) {
            mapped.unit = column.unit;
            mapped.basis = proposalFor(column).basis;
        }
        if (mapped.unit.empty()) mapped.unit = column.unit;
        mapped.fileUnit = column.unit;
        if (column.time || mapped.role == Role::Time)
            mapped = {.name = column.name, .role = column.time ? Role::Time : Role::Other};
    }
    mapping.columns = std::move(columns);
    mapping.synthetic |= table.synthetic;

    const RowGroups groups(table, mapping);
    for (const std::size_t i : proposed)
        refine(mapping.columns[i], table.columns[i], mapping, table, groups);
    for (const auto& [i, role] : stated) mapping.columns[i].role = role;
    listReactors(mapping, groups);
    return mapping;
}

}  // namespace digestwin
