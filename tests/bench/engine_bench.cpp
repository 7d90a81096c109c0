// For run.py. Its first argument says what to time:
//   solver SCENARIO.toml OUT.csv TOLERANCE
//   reader LOG.csv
//   lstm LOG.csv WINDOW SEED EPOCHS OUT     and writes its sequences, then their targets, as floats
//   gompertz LOG.csv DAYS_BETWEEN           the rolling calibration
//   grid NAME ROWS                          of the soft sensor, on rows of four doubles
//   calibrate LOG.csv SCENARIO.toml KEY=LOW:HIGH...
#include <algorithm>
#include <chrono>
#include <cstring>
#include <ctime>
#include <iostream>
#include <map>

#include <QCoreApplication>
#include <QJsonObject>

#include "core/files.h"
#include "core/text.h"
#include "learn/forecast/gompertz_forecaster.h"
#include "learn/forecast/recurrent_forecaster.h"
#include "learn/metrics.h"
#include "learn/sensor/tuning.h"
#include "studies/codigestion/planner.h"
#include "studies/forecast/problem.h"
#include "studies/manifest.h"
#include "studies/plant_twin/log_record.h"
#include "studies/plant_twin/parameter_fit.h"
#include "studies/scenario_io.h"
#include "studies/simulation.h"

namespace digestwin {
namespace {

template <class Work>
double medianSeconds(const Work& work, int repeats = 21) {
    std::vector<double> seconds;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const auto start = std::chrono::steady_clock::now();
        work();
        seconds.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
}

void measureSolver(const std::string& file, const std::string& out, const std::string& tolerance) {
    const Scenario scenario = loadScenario(file);
    const SolverOptions options{.relativeTolerance = parseTypedNumber(tolerance, "tolerance")};
    // The first is the peers' job: every state on every day. The second adds outputs and audits.
    const double states = medianSeconds([&] { integrate(scenario, Forcing(scenario), options); });
    const double whole = medianSeconds([&] { simulate(scenario, options); });
    saveRun(simulate(scenario, options), out);
    std::cout << toText({{"states_s", states}, {"whole_s", whole}});
}

void measureLstm(const std::string& path, int window, Seed seed, int epochs,
                 const std::string& out) {
    ForecastOptions options{.log = readInputFile(path), .target = "Biogas (m3/d)"};
    options.feeds = feedsFor(options.log, options.columnOf(options.target));
    options.inputs = inputsFor(options.log, options.columnOf(options.target));
    std::vector<std::string> notes;
    const DailyLog log = dailyLogOf(options, 1, notes);
    const LogView history(log, log.rows() - 1);
    NetworkSettings settings = NetworkSettings::plain(options.settings);
    settings.windowDays = window;
    settings.epochs = settings.patience = epochs;
    const auto baseline = std::make_shared<Persistence>();
    RecurrentForecaster network(baseline, settings, RandomStream(seed, "benchmark"));
    neuralModule();  // The peer's import is not timed either.
    const double seconds = medianSeconds([&] { network.fit(history, {}); }, 1);

    const SequenceEncoder encoder(history, window);
    Sequences sequences = encoder.shapeFor(history);
    std::vector<double> changes;
    forEachPastOrigin(history, 0, [&](const LogView& outcomes, const LogView& view) {
        const double change = outcomes.target()[view.origin() + 1] - view.lastTarget();
        if (std::isnan(change)) return;
        encoder.append(view, baseline->forecast(view), sequences);
        changes.push_back(change);
    });
    const double scale = robustSizeOf(changes);
    for (const double change : changes)
        sequences.values.push_back(static_cast<float>(change / scale));
    writeFile(out, {reinterpret_cast<const char*>(sequences.values.data()),
                    sequences.values.size() * sizeof(float)});
    std::cout << toText(
        {{"seconds", seconds},
         {"width", sequences.width},
         {"count", static_cast<int>(changes.size())},
         {"rmse", std::ranges::min(network.epochs(), {}, &Loss::validation).validation / scale}});
}

void measureGompertz(const std::string& path, int everyDays) {
    ForecastOptions options = planningOptionsFor(readInputFile(path), 1, {});
    options.settings.set("recalibration_days", everyDays);
    std::vector<std::string> notes;
    const DailyLog log = dailyLogOf(options, 1, notes);
    const std::vector<std::optional<CurveSpans>> spans(log.feeds.size());
    const double seconds = medianSeconds([&] { gompertzRollOf(log, spans, everyDays); }, 3);
    std::vector<double> misses;
    for (int row = 100; row < log.rows(); ++row)
        misses.push_back(
            std::abs(GompertzOutlook(LogView(log, row - 1)).gasAt(row) - log.target.values[row]));
    std::cout << toText({{"seconds", seconds}, {"mae", meanOf(misses)}});
}

void measureGrid(const std::string& name, const std::string& path) {
    const std::string bytes = readFile(path);
    SampleSet set{.width = 3};
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(double))
        std::memcpy(&(at / sizeof(double) % 4 == 3 ? set.targets : set.values).emplace_back(),
                    &bytes[at], sizeof(double));
    const Samples all = set;
    const Samples test = all.slice(all.size() * 3 / 4, all.size());
    const std::map<std::string, Grid (*)(const RandomStream&)> grids{
        {"forest", forestGrid}, {"xgboost", boostingGrid}, {"real-mlp", realMlpGrid}};
    Tuned tuned(grids.at(name)({kDefaultSeed, "benchmark"}));
    neuralModule();
    const std::clock_t start = std::clock();
    tuned.fit(all.slice(0, all.size() - test.size()), {});
    std::cout << toText({{"seconds", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC},
                         {"rmse", score(test.targets, tuned.predict(test.features)).rmse}});
}

void measureCalibration(std::span<const std::string> words) {
    const TiedTwin twin = tie({.log = readInputFile(words[1]),
                               .scenario = loadScenario(words[2]),
                               .flagged = Flagged::Keep});
    FitPlan plan{.endDay = twin.record.days(), .threads = false};
    std::ranges::transform(words.subspan(3), std::back_inserter(plan.requests), FitRequest::parse);
    const std::clock_t start = std::clock();
    const ParameterFit result = fitParameters(twin.scenario, twin.record, plan);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    QJsonArray values;
    for (const auto& estimate : result.fit.estimates) values.append(estimate.value);
    std::cout << toText({{"seconds", seconds}, {"values", values}});
}

void measureReader(const std::string& path) {
    std::cout << toText(
        {{"read_s", medianSeconds([&] { readRawTable(*Source::ofFile(path)); }, 1)}});
}

}  // namespace
}  // namespace digestwin

int main(int argc, char** argv) {
    using namespace digestwin;
    const QCoreApplication application(argc, argv);
    const std::vector<std::string> words(argv + 1, argv + argc);
    const auto whole = [&](std::size_t index) { return std::stoi(words.at(index)); };
    if (words.at(0) == "solver") measureSolver(words.at(1), words.at(2), words.at(3));
    if (words[0] == "grid") measureGrid(words.at(1), words.at(2));
    if (words[0] == "reader") measureReader(words.at(1));
    if (words[0] == "calibrate") measureCalibration(words);
    if (words[0] == "lstm") measureLstm(words.at(1), whole(2), whole(3), whole(4), words.at(5));
    if (words[0] == "gompertz") measureGompertz(words.at(1), whole(2));
}
