#include "studies/plant_warnings.h"

#include <algorithm>

#include <QRegularExpression>

#include "audit/stability.h"
#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"

namespace digestwin {
namespace {

/// What turns the column into mg/L, as acetic acid or as CaCO3.
double toMgPerL(const Column& column, double mgPerMmol, std::vector<std::string>& notes) {
    static const QRegularExpression kConcentration(
        R"(^(mg|g|kg|mmol|meq|mol)(?:hac|caco3|aceticacid)?(l|m3)(?:as|hac|caco3|$))");
    const std::string unit = folded(column.unit);
    if (column.unit.empty()) {
        notes.push_back(
            fmt::format("{} states no unit, and is taken as mg/L.", inQuotes(column.name)));
    }
    if (column.unit.empty() || unit == "ppm") return 1;
    const auto match = kConcentration.match(toQString(unit));
    if (!match.hasMatch()) {
        throw InputError("{} is in {}. Give VFA and alkalinity in mg/L, g/L, mmol/L or meq/L.",
                         inQuotes(column.name), column.unit);
    }
    const QString amount = match.captured(1);
    double mg = 1;
    if (amount == "g") mg = 1e3;
    if (amount == "kg") mg = 1e6;
    if (amount == "mmol" || amount == "meq") mg = mgPerMmol;
    if (amount == "mol") mg = 1e3 * mgPerMmol;
    return match.captured(2) == "m3" ? mg / kLitresPerM3 : mg;
}

/// The heading without its unit and the word that matched, or nothing if no word did.
std::optional<std::string> restOfHeading(const Column& column, const QRegularExpression& word) {
    static const QRegularExpression kRatio("fos.?tac|vfa.?alk|ratio");
    QString heading = toQString(column.name).toLower();
    if (!heading.contains(word) || heading.contains(kRatio)) return std::nullopt;
    std::string rest = folded(heading.remove(word).toStdString());
    if (rest.ends_with(folded(column.unit))) rest.resize(rest.size() - folded(column.unit).size());
    return rest;
}

}  // namespace

std::string DigesterColumns::name(std::size_t index) const {
    static const QRegularExpression kWholeWords(R"(^(.*\d.*?)[\W_]+[^\W_]*$)");
    const auto common = std::ranges::mismatch(vfa, alkalinity).in1 - vfa.begin();
    const QString start = kWholeWords.match(toQString(vfa.substr(0, common))).captured(1);
    return start.isEmpty() ? fmt::format("Digester {}", index + 1) : start.toStdString();
}

std::vector<DigesterColumns> proposeDigesters(const Table& table) {
    static const QRegularExpression kVfa("t?vfas?|(?<![a-z])fos(?![a-z])");
    static const QRegularExpression kAlkalinity("alk(alinity)?|(?<![a-z])tac(?![a-z])");
    std::vector<DigesterColumns> digesters;
    for (const Column& vfa : table.columns) {
        const auto place = restOfHeading(vfa, kVfa);
        if (!place) continue;
        const auto alkalinity = std::ranges::find(table.columns, place, [](const Column& other) {
            return restOfHeading(other, kAlkalinity);
        });
        if (alkalinity != table.columns.end()) digesters.push_back({vfa.name, alkalinity->name});
    }
    return digesters;
}

PlantAudit auditPlant(const Table& table, const std::vector<DigesterColumns>& digesters,
                      const StabilityLimits& limits, std::vector<std::string>& notes) {
    PlantAudit audit{.figure = {.id = "stability",
                                .title = "VFA/ALK",
                                .x = Axis::time(table.calendar),
                                .y = {"VFA/ALK"},
                                .guides = guidesOf(limits),
                                .synthetic = table.synthetic}};
    std::vector<std::string> places;
    for (const DigesterColumns& digester : digesters) {
        const Column& vfa = table.column(digester.vfa);
        const Column& alkalinity = table.column(digester.alkalinity);
        if (&vfa == &alkalinity) {
            throw InputError("{} cannot be both VFA and alkalinity.", inQuotes(vfa.name));
        }
        const double vfaScale = toMgPerL(vfa, kAceticAcidMgPerMmol, notes);
        const double scale = vfaScale / toMgPerL(alkalinity, kCaco3MgPerMmolAlkalinity, notes);
        Column ratio = vfa;
        std::ranges::transform(
            vfa.values, alkalinity.values, ratio.values.begin(), [&](double acid, double buffer) {
                return acid >= 0 && buffer > 0 ? scale * acid / buffer : kMissing;
            });

        std::string place = digester.name(places.size());
        if (std::ranges::count(places, place) > 0) place += fmt::format(" #{}", places.size() + 1);
        audit.figure.series.push_back(
            lineOverDays(place, table.days, ratio.values, static_cast<int>(places.size())));
        places.push_back(place);
        const std::vector<double> ratios = table.daily(ratio);
        const auto stability = stabilityEpisodes(place, table.days.front(), ratios, limits);
        if (stability.empty()) {
            notes.push_back(fmt::format("{} has no day with both VFA and alkalinity.", place));
        }
        mergeEpisodes(audit.episodes, stability);
        mergeEpisodes(audit.episodes, departureEpisodes(place, table.days.front(), ratios));
    }
    return audit;
}

}  // namespace digestwin
