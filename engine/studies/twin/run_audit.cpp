#include "studies/twin/run_audit.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "audit/baselines.h"
#include "audit/chemistry.h"
#include "audit/methane_ceiling.h"
#include "audit/stability.h"
#include "audit/washout.h"

namespace digestwin {
namespace {

/// Of each day's rows, the one farthest from `healthy`.
std::vector<double> worstByDay(const Run& run, std::string_view key, std::size_t tank,
                               double healthy = 0) {
    const std::vector<double>& rows = run[key].series[tank];
    if (run.rowsPerDay == 1) return rows;
    std::vector<double> worst;
    for (std::size_t first = 0; first < rows.size(); first += run.rowsPerDay)
        worst.push_back(std::ranges::max(std::span(rows).subspan(first, run.rowsPerDay), {},
                                         [&](double value) { return std::abs(value - healthy); }));
    return worst;
}

}  // namespace

std::vector<Episode> auditRun(const SimulationResult& result, const Diagnosis& diagnosis) {
    const Scenario& scenario = result.scenario;
    const Model& model = *scenario.model;
    const Run& run = result.run;
    const StabilityLimits limits(scenario.parameters);
    const std::vector<int> days = run.rowNumbers();
    const std::size_t methanogens = model.populations.size() - 1;

    std::vector<Episode> episodes;
    const auto add = [&](std::vector<Episode> more, std::size_t tank, std::size_t population) {
        for (Episode& episode : more) {
            if (episode.stable()) continue;
            const GrowthTerm least = std::ranges::min(
                diagnosis.limitOn(episode.worst.day, tank, population),
                diagnosis.limitOn(episode.firstDay, tank, population), {}, &GrowthTerm::factor);
            episode.limitedBy = fmt::format("{}, to {:.0f} %", least.name, 100 * least.factor);
        }
        mergeEpisodes(episodes, more);
    };
    // A population that is slowed by the chemistry it makes settles with its best growth near the
    // dilution, and is not lost.
    const double share = model.hasChemistry ? 0.6 : 1;
    std::vector<WashoutAudit> washouts;
    for (const Population& population : model.populations)
        washouts.emplace_back(population.name, run.biomassLossPerDay, share);
    for (std::size_t tank = 0; tank < run.ledgers.size(); ++tank) {
        const std::string place = tankName(tank);
        const TankLedger& ledger = run.ledgers[tank];
        const Account& cod = ledger.accounts[Cod];
        add(stabilityEpisodes(place, days,
                              worstByDay(result.finest(), Run::kVfaOverAlkalinity, tank), limits),
            tank, methanogens);
        for (std::size_t p = 0; p < washouts.size(); ++p)
            add(washouts[p].nextTank(
                    place, ledger.bestGrowthPerDay[p],
                    run[model.states[model.populations[p].state].key].series[tank]),
                tank, p);
        add(ceilingEpisodes(place,
                            {ledger.methaneNl, cod.inG, cod.gainG, run.dilutionPerDay, cod.startG}),
            tank, methanogens);
        if (!model.hasChemistry) continue;
        const ChemistryLimits chemistry(scenario.parameters);
        add(phEpisodes(place, days,
                       worstByDay(result.finest(), Run::kPh, tank,
                                  (chemistry.phWarning + chemistry.phHigh) / 2),
                       chemistry),
            tank, methanogens);
        add(ammoniaEpisodes(place, days, worstByDay(result.finest(), Run::kFreeAmmonia, tank),
                            chemistry),
            tank, methanogens);
    }

    // The later tanks live on leftovers, so their own yields say little. A start-up is no baseline.
    std::vector<double> load = run.ledgers.front().accounts[Cod].inG;
    std::fill_n(load.begin(), result.startUpDays, kMissing);
    const auto addYield = [&](const std::string& place, const std::vector<double>& methane) {
        add(yieldEpisodes(place, days, yieldPercentOfBaseline(days, methane, load),
                          limits.yieldDrop),
            0, methanogens);
    };
    addYield(tankName(0), run.ledgers.front().methaneNl);
    if (run.ledgers.size() > 1) addYield("Plant", run.meteredMethaneNl());
    return episodes;
}

std::vector<std::string> cautionsOf(const SimulationResult& result) {
    constexpr double kThickestCodMgPerL = 200'000;
    constexpr double kFarthestKelvin = 8;
    const Scenario& scenario = result.scenario;
    const std::vector<Stretch>& stretches = result.forcing->stretches();
    const auto fedDuring = [&](const Event& event) {
        const auto at = [&](double day) {
            return std::ranges::lower_bound(stretches, day, {}, &Stretch::middle);
        };
        return std::any_of(at(event.day), at(event.endDay()),
                           [](const Stretch& stretch) { return stretch.flowM3PerDay > 0; });
    };
    std::vector<std::string> notes;
    for (const Event& event : scenario.schedule.events()) {
        const bool late = event.day >= scenario.days();
        const bool ofFeed =
            event.kind == Event::Kind::Pulse && event.key != "Q_in" &&
            std::ranges::count(scenario.model->feeds, event.key, &FeedQuantity::key) > 0;
        if (!late && (!ofFeed || fedDuring(event))) continue;
        notes.push_back(fmt::format("The {} on day {} has no effect, as {}.", event.kindName(),
                                    event.day, late ? "the run has ended" : "no feed flows then"));
        if (late) break;
    }
    if (result.run.days == 0) return notes;
    if (std::ranges::min(result.run[Run::kFeedCod].series.front()) > kThickestCodMgPerL)
        notes.emplace_back(
            "A feed of over 200 g/L of COD is a solid, which a stirred tank only takes diluted. "
            "Lower its strength, and raise the flow.");
    if (scenario.parameters.whole("T_response") == 0 &&
        std::ranges::max(result.run[Run::kTemperature].series.front()) >
            scenario.parameters["T_design"] + kFarthestKelvin)
        notes.emplace_back(
            "Far above T_design, the exponential response speeds up a biomass that would die. "
            "Choose a cardinal T_response.");
    return notes;
}

}  // namespace digestwin
