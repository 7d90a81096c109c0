#include "studies/plant_warnings.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "audit/stability.h"
#include "core/error.h"
#include "core/text.h"
#include "core/units.h"

namespace digestwin {
namespace {

/// What turns the column into mg/L of the usual substance, of which a mmol weighs `mgPerMmol`.
std::optional<double> toMgPerL(const Column& column, double mgPerMmol) {
    static const std::map<std::string, double> kMgPerMmol{{"caco3", kCaco3MgPerMmolAlkalinity},
                                                          {"hac", kAceticAcidMgPerMmol},
                                                          {"aceticacid", kAceticAcidMgPerMmol},
                                                          {"acetate", 59},
                                                          {"cod", 1000 * kCodGPerMmol}};
    if (column.unit.empty()) return 1;
    const auto unit = parseUnit(column.unit);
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
    Table ratios{
        .calendar = log.table.calendar, .days = log.table.days, .synthetic = log.table.synthetic};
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

PlantAudit auditRatios(Table ratios, const StabilityLimits& limits) {
    PlantAudit audit{.figure = {.id = "stability",
                                .title = "VFA/ALK",
                                .x = Axis::time(ratios.calendar),
                                .y = {"VFA/ALK"},
                                .guides = guidesOf(limits),
                                .synthetic = ratios.synthetic}};
    for (const Column& ratio : ratios.columns) {
        audit.figure.series.push_back(lineOverDays(ratio.name, ratios.days, ratio.values,
                                                   static_cast<int>(audit.figure.series.size())));
        mergeEpisodes(audit.episodes,
                      stabilityEpisodes(ratio.name, ratios.days, ratio.values, limits));
        mergeEpisodes(audit.episodes, departureEpisodes(ratio.name, ratios.days, ratio.values));
    }
    audit.ratios = std::move(ratios);
    return audit;
}

}  // namespace digestwin
