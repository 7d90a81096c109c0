#include "studies/teaching/learner.h"

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "core/text.h"
#include "learn/boosted_trees.h"
#include "learn/lag_features.h"

namespace digestwin {
namespace {

/// Every setting leaves out as many first days, so that all are scored on the same ones.
constexpr int kLongestLag = 30;

enum Smoothing : std::uint8_t { NoMean, TrailingMean, CentredMean };

struct Feature {
    std::string name;
    std::string unit;
    std::function<double(int row)> at;
};

std::vector<Feature> featuresOf(const Run& run, const std::vector<double>& methane,
                                const ParameterSet& settings, Seed seed) {
    const std::vector<double>& flow = run["Q_in"].series.front();
    const std::vector<double>& cod = run[Run::kFeedCod].series.front();
    std::vector<Feature> features;
    const auto addLag = [&](const char* name, const char* unit, const auto& values, int lag) {
        features.push_back(
            {lagName(name, lag), unit, [&values, lag](int row) { return values[row - lag]; }});
    };
    for (int lag = 0; lag <= settings.whole("feed_lags"); ++lag) {
        addLag("Flow", "m3/d", flow, lag);
        addLag("COD", "mg/L", cod, lag);
    }
    for (int lag = 1; lag <= settings.whole("gas_lags"); ++lag) addLag("CH4", "NL/d", methane, lag);
    if (const int smoothing = settings.whole("gas_mean"); smoothing != NoMean) {
        features.push_back({"CH4, 3-day mean", "NL/d",
                            [&methane, back = smoothing == CentredMean ? 1 : 3](int row) {
                                return meanOf(std::span(methane).subspan(row - back, 3));
                            }});
    }
    if (settings.whole("load") == 1) {
        features.push_back(
            {lagName("Load", 0), "g/d", [&flow, &cod](int row) { return flow[row] * cod[row]; }});
    }
    if (settings.whole("date") == 1)
        features.push_back({"Date", "d", [](int row) { return row + 1; }});
    if (settings.whole("dice") == 1) {
        features.push_back({"Dice", "", [random = RandomStream(seed, "dice")](int) mutable {
                                return 1 + std::floor(6 * random.uniform());
                            }});
    }
    return features;
}

/// The places of the training rows and of the test rows, each in the order of time.
std::pair<std::vector<std::size_t>, std::vector<std::size_t>> splitOf(std::size_t rows,
                                                                      bool shuffled, Seed seed) {
    std::vector<std::size_t> training = RandomStream(seed, "shuffled days").permutation(rows);
    if (!shuffled) std::ranges::sort(training);
    std::vector test(training.begin() + std::ssize(training) * 4 / 5, training.end());
    training.resize(rows - test.size());
    std::ranges::sort(training);
    std::ranges::sort(test);
    return {training, test};
}

}  // namespace

const ParameterTable& learnerParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "feed_lags", .symbol = "Feed lags", .unit = "d", .group = "Inputs",
         .maximum = kLongestLag,
         .help = "Earlier days whose flow and COD the model sees, besides today's", .whole = true},
        {.key = "gas_lags", .symbol = "Gas lags", .unit = "d", .group = "Inputs", .maximum = 10,
         .help = "Earlier days whose metered methane it sees", .whole = true},
        {.key = "gas_mean", .symbol = "Gas mean", .group = "Inputs", .maximum = 2,
         .help = "A mean of three days' methane: those before today, or those around it",
         .whole = true, .words = {"none", "trailing", "centred"}},
        {.key = "load", .symbol = "Load", .group = "Inputs",
         .help = "Whether it also sees today's flow times COD", .whole = true,
         .words = {"off", "on"}},
        {.key = "date", .symbol = "Date", .group = "Inputs",
         .help = "Whether it sees the number of the day", .whole = true, .words = {"off", "on"}},
        {.key = "dice", .symbol = "Dice", .group = "Inputs",
         .help = "Whether it sees a throw of a die, which has nothing to do with the plant",
         .whole = true, .words = {"off", "on"}},
        {.key = "meter_noise", .symbol = "Noise", .unit = "%", .group = "Test", .maximum = 30,
         .help = "Noise of the gas meter, as a share of its reading"},
        {.key = "split", .symbol = "Test on", .group = "Test",
         .help = "The fifth of the days that is held out", .whole = true,
         .words = {"later days", "shuffled days"}},
    };
    // clang-format on
    return kTable;
}

TrainingResult trainLearner(const SimulationResult& simulated, const ParameterSet& settings,
                            const Monitor& monitor) {
    constexpr int kFewestDays = 200;
    constexpr int kMostDays = 10'000;
    const Run& run = simulated.run;
    if (run.days < kFewestDays || run.days > kMostDays) {
        throw InputError("The run has {} days, and a lesson's learner takes {} to {}.", run.days,
                         kFewestDays, kMostDays);
    }
    const Seed seed = simulated.scenario.seed;
    std::vector<double> methane = run[Run::kMethane].series.front();
    RandomStream meter(seed, "meter noise");
    for (double& reading : methane) reading *= 1 + settings["meter_noise"] / 100 * meter.normal();

    const std::vector<Feature> features = featuresOf(run, methane, settings, seed);
    SampleSet all{.width = features.size()};
    for (int row = kLongestLag; row + 1 < run.days; ++row) {
        for (const Feature& feature : features) all.values.push_back(feature.at(row));
        all.targets.push_back(methane[row]);
    }
    if (deviationOf(all.targets) <= 1e-6 * meanOf(all.targets) + 1e-3)
        throw InputError("The methane does not vary, so there is nothing to learn.");
    const auto [trainingRows, testRows] =
        splitOf(all.targets.size(), settings.whole("split") == 1, seed);
    const SampleSet test = Samples(all).select(testRows);
    BoostedTrees trees({.rounds = 150, .rate = 0.1, .depth = 3, .rowShare = 0.8, .bins = 128},
                       RandomStream(seed, "lesson trees"));
    trees.fit(Samples(all).select(trainingRows), monitor);

    TrainingResult result{
        .title = "A lesson's surrogate of " + simulated.scenario.name,
        .targetLabel = "Methane",
        .unit = "NL/d",
        .synthetic = true,
        .model = BoostedTrees::kKind,
        .observed = test.targets,
        .predicted = trees.predict(test.features()),
        .explanation = {.attributions = trees.explain(test.features()), .values = test.values}};
    for (const std::size_t row : testRows) {
        result.explanation.testRows.push_back(result.testDays.size());
        result.testDays.push_back(kLongestLag + static_cast<int>(row) + 1);
        result.persistence.push_back(methane[kLongestLag + row - 1]);
    }
    for (const Feature& feature : features) {
        result.explanation.features.push_back(feature.name);
        result.explanation.units.push_back(feature.unit);
    }
    result.scores = {scoreModel(kPersistence, result.observed, result.persistence, {}),
                     scoreModel(result.model, result.observed, result.predicted, {})};
    return result;
}

}  // namespace digestwin
