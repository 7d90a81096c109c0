// From the columns of a log to what its checks look at.
#include <algorithm>
#include <cmath>
#include <map>

#include "audit/baselines.h"
#include "audit/chemistry.h"
#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "core/units.h"
#include "data/feeds.h"
#include "studies/plant_warnings.h"

namespace digestwin {

std::optional<double> toMgPerL(const Column& column, double mgPerMmol) {
    static const std::map<std::string, double> kMgPerMmol{{"caco3", kCaco3MgPerMmolAlkalinity},
                                                          {"hac", kAceticAcidMgPerMmol},
                                                          {"aceticacid", kAceticAcidMgPerMmol},
                                                          {"acetate", 59},
                                                          {"n", kNitrogenMgPerMmol},
                                                          {"nh4n", kNitrogenMgPerMmol},
                                                          {"nh3n", kNitrogenMgPerMmol},
                                                          {"nh4", 18.04},
                                                          {"nh3", 17.03},
                                                          {"cod", 1000 * kCodGPerMmol}};
    if (column.unit.empty()) return 1;
    // A kg of digestate is about a litre.
    const auto unit = parseUnit(toQString(column.unit).replace("/kg", "/L").toStdString());
    if (!unit) return std::nullopt;
    // A mole of CaCO3 is two of alkalinity.
    if (unit->dimension == Dimension::Molarity) {
        const bool molesOfCarbonate =
            unit->substance == "caco3" && column.unit.find("eq") == std::string::npos;
        return unit->scale * mgPerMmol * (molesOfCarbonate ? 2 : 1);
    }
    if (unit->dimension != Dimension::Concentration) return std::nullopt;
    if (unit->substance.empty()) return unit->scale;
    const auto weight = kMgPerMmol.find(unit->substance);
    return weight == kMgPerMmol.end() ? std::nullopt
                                      : std::optional(unit->scale * mgPerMmol / weight->second);
}

namespace {

std::string unknownUnit(const Column& column) {
    return fmt::format(
        "{} is in {}, so it gives no VFA/ALK. That takes a unit such as mg/L, g/L or mmol/L.",
        inQuotes(column.name), column.unit);
}

double requireMgPerL(const Column& column, double mgPerMmol, std::vector<std::string>& notes) {
    if (column.unit.empty())
        notes.push_back(
            fmt::format("{} states no unit, and is taken as mg/L.", inQuotes(column.name)));
    if (const auto scale = toMgPerL(column, mgPerMmol)) return *scale;
    throw InputError("{}", unknownUnit(column));
}

Table tableLike(const PlantLog& log) {
    return {
        .calendar = log.table.calendar, .days = log.table.days, .synthetic = log.table.synthetic};
}

/// The column of a role that belongs with a pH: its reactor's, or else the plant's. Of several, it
/// is the one that stands in the same place among them.
std::optional<std::size_t> beside(const PlantLog& log, Role role, std::size_t phColumn,
                                  std::vector<std::string>& notes) {
    const std::string& reactor = log.meanings[phColumn].reactor;
    std::vector<std::size_t> columns = log.measured(role, reactor);
    if (columns.empty()) columns = log.measured(role, {});
    if (columns.size() == 1) return columns.front();
    const std::vector<std::size_t> phs = log.measured(Role::Ph, reactor);
    if (columns.size() == phs.size())
        return columns[std::ranges::find(phs, phColumn) - phs.begin()];
    if (!columns.empty())
        notes.push_back(fmt::format(
            "It is not clear which {} belongs with {}. Say which reactor each belongs to.",
            wordOf(role), inQuotes(log.table.columns[phColumn].name)));
    return std::nullopt;
}

/// Where the log gives it as such.
void addMeasuredAmmonia(const PlantLog& log, std::size_t index, Table& ammonia,
                        std::vector<std::string>& notes) {
    const std::string name = folded(log.table.columns[index].name);
    if (name.find("freeammonia") == std::string::npos && name.find("freenh3") == std::string::npos)
        return;
    Column column = log.table.columns[index];
    if (!toMgPerL(column, 1)) return;
    const double scale = requireMgPerL(column, kNitrogenMgPerMmol, notes);
    for (double& value : column.values) value *= scale;
    column.unit = "mg/L";
    ammonia.columns.push_back(std::move(column));
}

void addChemistry(const PlantLog& log, std::size_t phColumn, Indicators& indicators,
                  std::vector<std::string>& notes) {
    const std::string& reactor = log.meanings[phColumn].reactor;
    Column ph = log.table.columns[phColumn];
    // A zero is a probe that is off, and no digester.
    std::ranges::replace_if(
        ph.values, [](double value) { return value < 3 || value > 11; }, kMissing);
    if (!reactor.empty() && indicators.ph.find(reactor) == nullptr) ph.name = reactor;
    if (reactor.empty() && log.measured(Role::Ph, {}).size() == 1) ph.name = "Digester 1";
    indicators.ph.columns.push_back(ph);

    const auto tan = beside(log, Role::Tan, phColumn, notes);
    if (!tan) return;
    const Column& total = log.table.columns[*tan];
    if (!toMgPerL(total, 1)) {
        notes.push_back(
            fmt::format("{} is in {}, so it gives no free ammonia. That takes a unit such as mg/L.",
                        inQuotes(total.name), total.unit));
        return;
    }
    const double scale = requireMgPerL(total, kNitrogenMgPerMmol, notes);
    const auto thermometer = beside(log, Role::DigesterTemperature, phColumn, notes);
    const auto celsius =
        thermometer ? log.inSi(*thermometer, Dimension::Temperature) : std::nullopt;
    if (!celsius)
        notes.push_back(fmt::format(
            "Without a temperature that has its unit, the free ammonia of {} is that at 35 °C.",
            inQuotes(ph.name)));
    Column free{ph.name, "mg/L"};
    double latest = celsius ? kMissing : 35;
    for (std::size_t row = 0; row < ph.values.size(); ++row) {
        if (celsius && (*celsius)[row] > 0 && (*celsius)[row] < 80) latest = (*celsius)[row];
        free.values.push_back(freeAmmoniaOf(scale * total.values[row], ph.values[row], latest));
    }
    indicators.ammonia.columns.push_back(std::move(free));
}

/// The load is the COD or the VS, by the latest samples, if the log has it for every feed.
/// Otherwise it is the amount.
void addYield(const InputFile& log, std::size_t gasColumn, Table& yields) {
    const std::string& reactor = log.meanings[gasColumn].reactor;
    const std::string place = reactor.empty() ? "Plant" : reactor;
    const std::vector<Feed> feeds = feedsOf(log, log.mapping, reactor);
    if (feeds.empty() || yields.find(place) != nullptr) return;
    const auto allHave = [&](auto member) {
        return std::ranges::all_of(feeds,
                                   [&](const Feed& feed) { return (feed.*member).has_value(); });
    };
    const auto strength = allHave(&Feed::cod) ? &Feed::cod : &Feed::volatileSolids;
    const bool converted =
        std::ranges::all_of(feeds, [](const Feed& feed) { return feed.m3PerUnit > 0; });
    std::vector<double> load(yields.days.size());
    for (const Feed& feed : feeds) {
        const auto& samples = allHave(strength) ? feed.*strength : std::nullopt;
        double latest = samples ? kMissing : 1;
        for (std::size_t row = 0; row < load.size(); ++row) {
            if (samples && (*samples)[row] > 0) latest = (*samples)[row];
            load[row] += log.table.columns[feed.column].values[row] *
                         (converted ? feed.m3PerUnit : 1) * latest;
        }
    }
    Column percent{place, "%",
                   yieldPercentOfBaseline(yields.days, log.table.columns[gasColumn].values, load)};
    if (std::ranges::any_of(percent.values, [](double value) { return value >= 0; }))
        yields.columns.push_back(std::move(percent));
}

}  // namespace

std::vector<DigesterColumns> proposeDigesters(const PlantLog& log,
                                              std::vector<std::string>& notes) {
    std::map<std::string, DigesterColumns> byReactor;
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        const Meaning& meaning = log.meanings[i];
        const Column& column = log.table.columns[i];
        if (meaning.role != Role::Vfa && meaning.role != Role::Alkalinity) continue;
        DigesterColumns& digester = byReactor[meaning.reactor];
        std::string& place = meaning.role == Role::Vfa ? digester.vfa : digester.alkalinity;
        if (!toMgPerL(column, 1)) {
            notes.push_back(unknownUnit(column));
        } else if (place.empty()) {
            place = column.name;
        } else {
            notes.push_back(
                fmt::format("VFA/ALK uses {}, and not {}. Say which reactor each belongs to.",
                            inQuotes(place), inQuotes(column.name)));
        }
    }
    std::vector<DigesterColumns> digesters;
    for (const auto& [reactor, digester] : byReactor) {
        if (!digester.vfa.empty() && !digester.alkalinity.empty()) digesters.push_back(digester);
    }
    return digesters;
}

Table vfaOverAlkalinityOf(const PlantLog& log, const std::vector<DigesterColumns>& digesters,
                          std::vector<std::string>& notes) {
    Table ratios = tableLike(log);
    for (const DigesterColumns& digester : digesters) {
        const std::size_t index = log.indexOf(digester.vfa);
        const Column& vfa = log.table.columns[index];
        const Column& alkalinity = log.table.columns[log.indexOf(digester.alkalinity)];
        if (&vfa == &alkalinity)
            throw InputError("{} cannot be both VFA and alkalinity.", inQuotes(vfa.name));
        const double vfaScale = requireMgPerL(vfa, kAceticAcidMgPerMmol, notes);
        const double scale = vfaScale / requireMgPerL(alkalinity, kCaco3MgPerMmolAlkalinity, notes);

        Column ratio{.name = log.meanings[index].reactor, .values = vfa.values};
        if (ratio.name.empty() || ratios.find(ratio.name) != nullptr)
            ratio.name = fmt::format("Digester {}", ratios.columns.size() + 1);
        std::ranges::transform(
            vfa.values, alkalinity.values, ratio.values.begin(), [&](double acid, double buffer) {
                return acid >= 0 && buffer > 0 ? scale * acid / buffer : kMissing;
            });
        if (std::ranges::all_of(ratio.values, [](double value) { return std::isnan(value); })) {
            notes.push_back(fmt::format("{} has no day with both VFA and alkalinity.", ratio.name));
        }
        ratios.columns.push_back(std::move(ratio));
    }
    return ratios;
}

PlantAudit auditPlant(const InputFile& log, const std::vector<DigesterColumns>& digesters,
                      const ParameterSet& limits, std::vector<std::string>& notes) {
    Indicators indicators{vfaOverAlkalinityOf(log, digesters, notes), tableLike(log),
                          tableLike(log), tableLike(log)};
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        if (log.meanings[i].derived()) continue;
        addMeasuredAmmonia(log, i, indicators.ammonia, notes);
        if (log.meanings[i].role == Role::Ph) addChemistry(log, i, indicators, notes);
        if (isGas(log.meanings[i].role) && log.timed) addYield(log, i, indicators.yields);
    }
    return auditIndicators(std::move(indicators), limits);
}

}  // namespace digestwin
