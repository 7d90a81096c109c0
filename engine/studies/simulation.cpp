#include "studies/simulation.h"

#include <algorithm>
#include <numeric>

#include "audit/methane_ceiling.h"
#include "audit/stability.h"
#include "audit/washout.h"
#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "learn/metrics.h"
#include "process/scenario_file.h"
#include "store/hdf5.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

constexpr const char* kRunFormatName = "digestwin_run";
constexpr int kRunFormat = 1;

std::vector<Episode> audit(const Scenario& scenario, const Run& run) {
    const StabilityLimits limits(scenario.parameters);
    std::vector<WashoutAudit> washouts;
    for (const Population& population : scenario.model->populations) {
        washouts.emplace_back(population.name, run.dilutionPerDay);
    }
    const std::vector<int> days = run.dayNumbers();
    std::vector<Episode> episodes;
    for (std::size_t tank = 0; tank < run.ledgers.size(); ++tank) {
        const std::string place = tankName(tank);
        const TankLedger& ledger = run.ledgers[tank];
        mergeEpisodes(
            episodes,
            stabilityEpisodes(place, days, run[Run::kVfaOverAlkalinity].series[tank], limits));
        for (std::size_t p = 0; p < washouts.size(); ++p) {
            mergeEpisodes(episodes, washouts[p].nextTank(
                                        place, ledger.bestGrowthPerDay[p],
                                        run[scenario.model->populations[p].stateKey].series[tank]));
        }
        mergeEpisodes(episodes,
                      ceilingEpisodes(place, {ledger.methaneNl, ledger.codInG, ledger.codGainG,
                                              run.dilutionPerDay, ledger.startCodG}));
    }
    return episodes;
}

CodBalance balanceOf(const Run& run) {
    const auto totalKg = [](const std::vector<double>& grams) {
        return std::reduce(grams.begin(), grams.end()) / 1000;
    };
    CodBalance cod{.fedKg = totalKg(run.ledgers.front().codInG),
                   .effluentKg = totalKg(run.ledgers.back().codOutG)};
    for (const TankLedger& ledger : run.ledgers) {
        cod.startKg += ledger.startCodG / 1000;
        cod.methaneKg += totalKg(ledger.methaneNl) / kMethaneNlPerGCod;
        cod.gainedKg += totalKg(ledger.codGainG);
    }
    return cod;
}

int startUpDaysOf(const Scenario& scenario, const Run& run) {
    if (scenario.steadyStart) return 0;
    int days = 0;
    for (double turnovers = 0; days < run.days && turnovers < 3 * scenario.tanks(); ++days) {
        turnovers += run.dilutionPerDay[days];
    }
    return days;
}

bool isHdf5Name(const std::string& path) {
    return fileSuffix(path) == "h5" || fileSuffix(path) == "hdf5";
}

}  // namespace

double SimulationResult::meanMethaneNlPerDay() const {
    return meanOf(run[Run::kMethane].series.front());
}

std::string tankName(std::size_t tank) {
    return fmt::format("Tank {}", tank + 1);
}

SimulationResult simulate(const Scenario& scenario, const SolverOptions& options,
                          const Monitor& monitor) {
    scenario.validate();
    const Forcing forcing(scenario);
    const Trajectory trajectory = integrate(scenario, forcing, options, monitor);
    SimulationResult result{.scenario = scenario, .outcome = trajectory.outcome};
    if (result.outcome == Outcome::Cancelled) return result;

    result.run = evaluate(scenario, forcing, trajectory);
    result.episodes = audit(scenario, result.run);
    result.cod = balanceOf(result.run);
    result.startUpDays = startUpDaysOf(scenario, result.run);
    result.implicitDays = trajectory.implicitDays;
    if (scenario.recordedFeed) result.notes = scenario.recordedFeed->notes;
    if (!trajectory.settled) {
        result.notes.emplace_back(
            "No steady state was reached, so the run starts from a drifting one.");
    }
    if (result.outcome == Outcome::Stalled) {
        result.notes.push_back(fmt::format(
            "The run stopped on day {}: no step size kept the states finite and accurate.",
            trajectory.days + 1));
    }
    return result;
}

QJsonObject manifestOf(const SimulationResult& result) {
    QJsonObject manifest = startManifest("simulate");
    manifest["data"] = toJson(result.scenario);
    manifest["synthetic"] = true;
    return manifest;
}

QJsonObject toJson(const SimulationResult& result) {
    const CodBalance& cod = result.cod;
    QJsonObject json{{"scenario", toQString(result.scenario.name)},
                     {"synthetic", true},
                     {"days", result.run.days},
                     {"tanks", result.scenario.tanks()},
                     {"start_up_days", result.startUpDays},
                     {"implicit_days", result.implicitDays},
                     {"mean_methane_NL_d", result.meanMethaneNlPerDay()},
                     {"cod_balance", QJsonObject{{"start_kg", cod.startKg},
                                                 {"fed_kg", cod.fedKg},
                                                 {"effluent_kg", cod.effluentKg},
                                                 {"methane_kg", cod.methaneKg},
                                                 {"gained_kg", cod.gainedKg},
                                                 {"relative_gap", cod.relativeGap()}}},

                     {"notes", toJson(result.notes)},
                     {"manifest", manifestOf(result)}};
    addWarnings(json, result.episodes, Calendar::DayNumbers);
    return json;
}

void requireRunFile(const Scenario& scenario, const std::string& path) {
    if (fileSuffix(path) != "csv" && !isHdf5Name(path)) {
        throw InputError("The format of {} is not clear. End its name in .csv or .h5.",
                         inQuotes(path));
    }
    if (scenario.recordedFeed) requireDistinct(path, scenario.recordedFeed->path);
    requireWritable(path);
}

void saveRun(const SimulationResult& result, const std::string& path) {
    requireRunFile(result.scenario, path);
    const Table table = result.run.table();
    if (!isHdf5Name(path)) {
        writeFile(path, toCsv(table));
        return;
    }
    Node root = nodeOf(table);
    root.attributes[kRunFormatName] = kRunFormat;
    root.add("scenario", {toToml(result.scenario)});
    root.add("manifest", {toText(manifestOf(result))});
    writeFile(path, toHdf5(root));
}

std::optional<Table> savedRunIn(std::string_view bytes) {
    if (!isHdf5(bytes)) return std::nullopt;
    Table table = tableOf(fromHdf5(bytes, kRunFormatName, kRunFormat));
    Node::require(!table.days.empty());
    return table;
}

}  // namespace digestwin
