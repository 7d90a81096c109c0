#include "studies/surrogate.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "core/threads.h"
#include "learn/boosted_trees.h"
#include "learn/ridge.h"
#include "learn/stacked.h"
#include "studies/manifest.h"
#include "studies/surrogate_stress.h"
#include "studies/twin/whole_run.h"

namespace digestwin {
namespace {

constexpr const char* kFlow = "Q_in_m3_d";
constexpr const char* kSubstrate = "S1_in_mg_L";
constexpr const char* kTFactor = "Temp_Factor";

/// A model without S1 has the feed's whole COD in its place.
const char* substrateIn(const Table& table) {
    return table.find(kSubstrate) == nullptr && table.find("COD_in_mg_L") != nullptr ? "COD_in_mg_L"
                                                                                     : kSubstrate;
}

/// The days that have a methane value, with an earlier one for persistence.
struct Dataset {
    SurrogateSeries series;
    std::vector<std::string> names;
    std::vector<int> rows;  ///< Of `series`.
    std::vector<int> days;
    std::vector<double> features;
    std::vector<double> methane;
    std::vector<double> previousMethane;

    [[nodiscard]] Samples samples() const { return {{features, names.size()}, methane}; }
};

std::string unitOfFeature(std::string_view name) {
    constexpr auto kUnits =
        std::to_array<std::pair<std::string_view, const char*>>({{"Q_in", "m3/d"},
                                                                 {"I_Q", "m3/d"},
                                                                 {"S1_in", "mg/L"},
                                                                 {"I_S1", "mg/L"},
                                                                 {"COD_in", "mg/L"},
                                                                 {"I_COD", "mg/L"},
                                                                 {"Load", "g/d"},
                                                                 {"CH4", kSurrogateUnit}});
    for (const auto& [prefix, unit] : kUnits) {
        if (name.starts_with(prefix)) return unit;
    }
    return {};
}

Scenario scenarioFor(const Recipe& recipe, Scenario scenario) {
    if (!scenario.recordedFeed) scenario.parameters.set("days", recipe.settings["days"]);
    scenario.parameters.set("samples_per_day", 1);
    if (!recipe.seasonal) {
        scenario.parameters.set("season_amplitude", 0);
        for (const Event& event : std::vector(scenario.schedule.events())) {
            if (event.key == "season_amplitude") scenario.schedule.remove(event);
        }
    }
    return scenario;
}

Table simulatedTable(const Scenario& scenario, const Monitor& monitor) {
    monitor.report("Simulating", 0);
    return simulateWhole(scenario, monitor).run.table();
}

Dataset datasetOf(const Table& table, const Recipe& recipe) {
    const int dropped = recipe.settings.whole("dropped_days");
    const auto kept = [&](const char* name) {
        std::vector<double> values = table.daily(table.column(name));
        values.erase(values.begin(),
                     values.begin() + std::min<std::ptrdiff_t>(dropped, std::ssize(values)));
        return values;
    };
    const SurrogateSeries series{kept(kFlow), kept(substrateIn(table)),
                                 recipe.seasonal ? kept(kTFactor) : std::vector<double>(),
                                 kept(kMethaneColumn)};
    const LagFeatures features = recipe.features(series);

    Dataset dataset{series, features.names};
    for (std::string& name : dataset.names) {
        if (const auto at = name.find("S1");
            at != std::string::npos && table.find(kSubstrate) == nullptr)
            name.replace(at, 2, "COD");
    }
    double previous = kMissing;
    for (int row = 0; row < std::ssize(series.methane); ++row) {
        if (std::isnan(series.methane[row])) continue;
        if (row >= features.longestLag && !std::isnan(previous)) {
            dataset.days.push_back(table.days.front() + dropped + row);
            dataset.rows.push_back(row);
            features.appendRow(row, dataset.features);
            dataset.methane.push_back(series.methane[row]);
            dataset.previousMethane.push_back(previous);
        }
        previous = series.methane[row];
    }
    constexpr std::size_t kFewestDays = 50;
    if (dataset.days.size() < kFewestDays) {
        throw InputError(
            "Only {} days are left after the {} of dropped_days and {} of lags. Training needs {}.",
            dataset.days.size(), dropped, features.longestLag, kFewestDays);
    }
    return dataset;
}

/// Scores on a flat line would be ratios of rounding errors.
void requireVariation(std::span<const double> methane) {
    constexpr double kTraceNlPerDay = 1e-3;
    const auto [least, most] = std::ranges::minmax(methane);
    if (most < kTraceNlPerDay) {
        throw InputError(
            "The digester makes no methane on the test days, so there is nothing to predict. It "
            "has washed out or has no feed: choose a scenario that keeps it working.");
    }
    if (most - least < 1e-6 * most) {
        throw InputError(
            "Methane is constant on the test days, so there is nothing to predict. Choose a random "
            "feed.");
    }
}

/// XGBoost's threads meet at every level of every tree, and crawl if one has to wait for a core.
/// Only deep trees have enough work between the meetings to be worth that risk.
int threadsFor(const Recipe& recipe) {
    return recipe.settings.whole("max_depth") > 8 ? std::min(threadBudget(), 4) : 1;
}

std::unique_ptr<Regressor> regressorFor(const SurrogateOptions& options) {
    auto trees = std::make_unique<BoostedTrees>(options.recipe.settings,
                                                RandomStream(options.seed, "surrogate trees"),
                                                threadsFor(options.recipe));
    if (!options.recipe.smoothFirst) return trees;
    return std::make_unique<Stacked>(std::make_unique<Ridge>(Ridge::Terms::WithProducts),
                                     std::move(trees));
}

void scoreAndDecide(TrainingResult& result) {
    constexpr std::size_t kFolds = 5;
    const std::size_t days = result.testDays.size();
    std::vector<std::size_t> folds(kFolds, days / kFolds);
    folds.back() += days % kFolds;
    result.scores = {scoreModel(kPersistence, result.observed, result.persistence, folds),
                     scoreModel(result.model, result.observed, result.predicted, folds)};
    const Metrics& baseline = result.scores.front().test;
    const Metrics& own = result.scores.back().test;
    result.decision = fmt::format(
        "The {} surrogate {} on the {} test days: its RMSE is {} against {}.", result.model,
        own.rmse < baseline.rmse ? "beats persistence"
                                 : "does not beat persistence, and is not promoted,",
        days, formatNumber(own.rmse), formatQuantity(baseline.rmse, result.unit));
}

/// In batches that take a fraction of a second, so that Cancel is heard.
void explainSample(const Regressor& regressor, const FeatureRows& test,
                   const SurrogateOptions& options, const Monitor& monitor,
                   TrainingResult& result) {
    using Clock = std::chrono::steady_clock;
    constexpr auto kQuick = std::chrono::milliseconds(150);
    std::vector<std::size_t> order =
        RandomStream(options.seed, "explained days").permutation(test.size());
    order.resize(
        std::min<std::size_t>(order.size(), options.recipe.settings.whole("explained_days")));

    Explanation& explanation = result.explanation;
    std::size_t batch = 2;
    for (std::size_t done = 0; done < order.size(); done = explanation.testRows.size()) {
        // The model is finished, and is not thrown away for the sake of its explanation.
        if (done > 0 && monitor.stop.stop_requested()) {
            result.notes.emplace_back(
                "SHAP was cancelled, and covers the days explained until then.");
            return;
        }
        if (monitor.onProgress)
            monitor.onProgress("Explaining",
                               static_cast<double>(done) / static_cast<double>(order.size()));
        const auto started = Clock::now();
        std::vector<double> rows;
        for (const std::size_t row :
             std::span(order).subspan(done, std::min(batch, order.size() - done))) {
            std::ranges::copy(test.slice(row, row + 1).values, std::back_inserter(rows));
            explanation.testRows.push_back(row);
        }
        explanation.attributions.append(regressor.explain({rows, test.width}));
        std::ranges::copy(rows, std::back_inserter(explanation.values));
        if (Clock::now() - started < kQuick) {
            batch *= 2;
        } else if (options.onPreview) {
            options.onPreview(result);
        }
    }
}

TrainingResult train(const SurrogateOptions& options, const Monitor& monitor) {
    const Recipe& recipe = options.recipe;
    TrainingResult result{.targetLabel = "Methane",
                          .unit = kSurrogateUnit,
                          .synthetic = true,
                          .model = recipe.name,
                          .manifest = startManifest("surrogate")};
    Dataset dataset;
    if (const auto* file = std::get_if<InputFile>(&options.data)) {
        file->requireTime();
        dataset = datasetOf(file->table, recipe);
        result.title = file->name();
        result.source = file->source;
        result.calendar = file->table.calendar;
        result.notes = file->notes;
        result.manifest["data"] = toJson(*file);
    } else {
        const Scenario scenario = scenarioFor(recipe, std::get<Scenario>(options.data));
        dataset = datasetOf(simulatedTable(scenario, monitor), recipe);
        result.title = scenario.name;
        result.scenario = scenario;
        result.manifest["data"] = toJson(scenario);
    }
    result.title = fmt::format("Methane surrogate of {}, from synthetic data", result.title);
    result.notes.emplace_back(
        "The surrogate is given each day's own feed, which persistence is not.");

    const Samples all = dataset.samples();
    const std::size_t split = all.size() * 4 / 5;
    const Samples training = all.slice(0, split);
    const Samples test = all.slice(split, all.size());
    requireVariation(test.targets);
    const std::shared_ptr<Regressor> regressor = regressorFor(options);
    result.saveModel = [regressor] { return regressor->save(); };
    regressor->fit(training, recordingLosses(monitor, result.losses));

    const auto tail = [&](const auto& values) {
        return std::vector(values.begin() + static_cast<std::ptrdiff_t>(split), values.end());
    };
    result.testDays = tail(dataset.days);
    result.observed = tail(dataset.methane);
    result.persistence = tail(dataset.previousMethane);
    result.predicted = regressor->predict(test.features);
    scoreAndDecide(result);

    const auto dayAt = [&](std::size_t row) {
        return dayToJson(dataset.days[row], result.calendar);
    };
    result.manifest["synthetic"] = true;
    result.manifest["options"] = QJsonObject{{"recipe", toQString(recipe.name)},
                                             {"settings", toJson(recipe.settings)},
                                             {"features", toJson(dataset.names)},
                                             {"seed", qint64{options.seed}},
                                             {"threads", threadsFor(recipe)}};
    result.manifest["split"] = QJsonObject{{"train_from", dayAt(0)},
                                           {"validation_from", dayAt(training.holdOutStart())},
                                           {"test_from", dayAt(split)},
                                           {"test_to", dayAt(all.size() - 1)}};
    const SurrogateUnderTest tested{*regressor, recipe, dataset.series,
                                    std::span(dataset.rows).subspan(split), result.unit};
    result.sheets = {noiseSheetOf(tested, RandomStream(options.seed, "meter noise"), monitor),
                     freeRunSheetOf(tested, monitor),
                     importanceSheet(dataset.names, regressor->importances())};
    result.explanation.features = dataset.names;
    for (const std::string& name : dataset.names)
        result.explanation.units.push_back(unitOfFeature(name));
    explainSample(*regressor, test.features, options, monitor, result);
    return result;
}

}  // namespace

bool isSimulatedRun(const Table& table) {
    return std::ranges::all_of(std::array{kFlow, substrateIn(table), kTFactor, kMethaneColumn},
                               [&](const char* name) { return table.find(name) != nullptr; });
}

TrainingResult trainSurrogate(const SurrogateOptions& options, const Monitor& monitor) {
    try {
        return train(options, monitor);
    } catch (const Cancelled&) {
        return {.outcome = Outcome::Cancelled};
    }
}

}  // namespace digestwin
