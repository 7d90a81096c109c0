#include "studies/simulation.h"

#include <algorithm>
#include <numeric>

#include "core/csv.h"
#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "learn/metrics.h"
#include "process/scenario_file.h"
#include "store/hdf5.h"
#include "studies/manifest.h"
#include "studies/twin/energy.h"
#include "studies/twin/run_audit.h"

namespace digestwin {
namespace {

constexpr const char* kRunFormatName = "digestwin_run";
constexpr int kRunFormat = 1;

constexpr std::array kElements{"COD", "Carbon", "Nitrogen"};

Balance balanceOf(const Run& run, std::size_t element) {
    const auto totalKg = [](const std::vector<double>& grams) {
        return std::reduce(grams.begin(), grams.end()) / 1000;
    };
    Balance balance{.fedKg = totalKg(run.ledgers.front().accounts[element].inG),
                    .effluentKg = totalKg(run.ledgers.back().accounts[element].outG)};
    for (const TankLedger& ledger : run.ledgers) {
        const Account& account = ledger.accounts[element];
        balance.startKg += account.startG / 1000;
        balance.gasKg += account.gasG / 1000;
        balance.gainedKg += totalKg(account.gainG);
    }
    return balance;
}

/// With the time in days.
std::string csvWithinDays(const Run& run) {
    const Table table = run.table();
    std::vector<std::string> headings{table.timeName};
    for (const Column& column : table.columns) headings.push_back(column.name);
    CsvWriter csv(headings, {}, true);
    for (const int row : table.days) {
        csv.add(1.0 * row / run.rowsPerDay);
        for (const Column& column : table.columns) csv.add(column.values[row - 1]);
        csv.endRow();
    }
    return csv.take();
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

Sheet SimulationResult::balanceSheet() const {
    Sheet sheet{.id = "balances",
                .title = "Balances",
                .headings = {{"element", "Balance"},
                             {"fed_kg", "Fed (kg)"},
                             {"gas_kg", "Left as gas"},
                             {"effluent_kg", "Left in the effluent"},
                             {"gained_kg", "Gained by the tanks"},
                             {"relative_gap", "Share unaccounted for"}}};
    for (const Balance& b : balances)
        sheet.rows.push_back({kElements.at(sheet.rows.size()), b.fedKg, b.gasKg, b.effluentKg,
                              b.gainedKg, b.relativeGap()});
    return sheet;
}

std::string tankName(std::size_t tank) {
    return fmt::format("Tank {}", tank + 1);
}

SimulationResult simulate(const Scenario& scenario, const SolverOptions& options,
                          const Monitor& monitor) {
    scenario.validate();
    SimulationResult result{.scenario = scenario,
                            .forcing = std::make_shared<const Forcing>(scenario)};
    const Forcing& forcing = *result.forcing;
    const Trajectory trajectory = integrate(scenario, forcing, options, monitor);
    result.outcome = trajectory.outcome;
    if (result.outcome == Outcome::Cancelled) return result;

    result.run = evaluate(scenario, forcing, trajectory, 1);
    if (scenario.rowsPerDay() > 1)
        result.withinDays = evaluate(scenario, forcing, trajectory, scenario.rowsPerDay());
    result.startUpDays = startUpDaysOf(scenario, result.run);
    result.episodes = auditRun(result, Diagnosis(scenario, forcing, trajectory));
    for (std::size_t element = 0; element < result.run.ledgers.front().accounts.size(); ++element)
        result.balances.push_back(balanceOf(result.run, element));
    result.implicitDays = trajectory.implicitDays;
    if (scenario.recordedFeed) result.notes = scenario.recordedFeed->notes;
    std::ranges::move(cautionsOf(result), std::back_inserter(result.notes));
    if (!trajectory.settled) {
        result.notes.emplace_back(
            "No steady state was reached, so the run starts from a drifting one.");
    }
    if (result.outcome == Outcome::Stalled) {
        result.notes.push_back(fmt::format(
            "The run stopped on day {}: no step was short enough to keep {} accurate and above "
            "zero. Look for an extreme parameter that acts on it.",
            result.run.days + 1, inQuotes(scenario.model->states[trajectory.hardestState].label)));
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
    const Sheet energy = energyOf(result);
    const std::vector<double> methane = result.run.meteredMethaneNl();
    const double methaneNl = std::reduce(methane.begin(), methane.end());
    QJsonObject json{{"scenario", toQString(result.scenario.name)},
                     {"reaction_model", toQString(result.scenario.model->name)},
                     {"synthetic", true},
                     {"days", result.run.days},
                     {"tanks", result.scenario.tanks()},
                     {"start_up_days", result.startUpDays},
                     {"implicit_days", result.implicitDays},
                     {"mean_methane_NL_d", result.meanMethaneNlPerDay()},
                     {"energy_kWh_d", recordsOf(energy)},
                     {"energy_verdict", toQString(energy.finding)},

                     {"notes", toJson(result.notes)},
                     {"manifest", manifestOf(result)}};
    for (std::size_t element = 0; element < result.balances.size(); ++element) {
        const Balance& b = result.balances[element];
        json[toQString(folded(kElements.at(element)) + "_balance")] =
            QJsonObject{{"start_kg", b.startKg},
                        {"fed_kg", b.fedKg},
                        {"effluent_kg", b.effluentKg},
                        {"gas_kg", b.gasKg},
                        {"methane_kg", methaneNl * kGasContents.at(element)[Methane] / 1000},
                        {"gained_kg", b.gainedKg},
                        {"relative_gap", b.relativeGap()}};
    }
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
        writeFile(path, result.withinDays ? csvWithinDays(*result.withinDays) : toCsv(table));
        return;
    }
    Node root = nodeOf(table);
    root.attributes[kRunFormatName] = kRunFormat;
    if (result.withinDays) {
        Node fine = nodeOf(result.withinDays->table());
        fine.attributes["rows_per_day"] = result.withinDays->rowsPerDay;
        root.add("within_days", std::move(fine));
    }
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
