#include "studies/twin/run_audit.h"

#include <algorithm>
#include <cmath>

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
            if (!episode.stable())
                episode.limitedBy = diagnosis.limitOn(episode.worst.day, tank, population);
        }
        mergeEpisodes(episodes, more);
    };
    std::vector<WashoutAudit> washouts;
    for (const Population& population : model.populations)
        washouts.emplace_back(population.name, run.biomassLossPerDay);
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

}  // namespace digestwin
