#include "studies/forecast.h"

#include <algorithm>
#include <atomic>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "core/threads.h"
#include "learn/backtest.h"
#include "learn/boosted_trees.h"
#include "learn/change_forecaster.h"
#include "learn/ridge.h"
#include "studies/manifest.h"
#include "studies/surrogate.h"

namespace digestwin {
namespace {

struct Candidate {
    std::string_view name;
    std::unique_ptr<Forecaster> (*make)(const ParameterSet& settings, const RandomStream& random);
};

/// Listing a forecaster here registers it. Of two that score the same, the earlier wins.
constexpr std::array kCandidates{
    Candidate{kPersistence,
              [](const ParameterSet&, const RandomStream&) -> std::unique_ptr<Forecaster> {
                  return std::make_unique<Persistence>();
              }},
    Candidate{"linear",
              [](const ParameterSet&, const RandomStream&) -> std::unique_ptr<Forecaster> {
                  return std::make_unique<ChangeForecaster>(
                      std::make_unique<Ridge>(Ridge::Terms::Linear));
              }},
    Candidate{"xgboost",
              [](const ParameterSet& settings,
                 const RandomStream& random) -> std::unique_ptr<Forecaster> {
                  return std::make_unique<ChangeForecaster>(
                      std::make_unique<BoostedTrees>(settings, random, 1));
              }}};

/// One candidate, fitted for one fold.
struct Trial {
    std::shared_ptr<Forecaster> forecaster;
    std::vector<double> forecasts;
};

/// Every candidate on every fold of one period.
class Period {
public:
    Period(const DailyLog& log, int from, int to)
        : log_(log),
          folds_(rollingFolds(log, from, to)),
          trials_(folds_.size() * kCandidates.size()) {
        for (const Fold& fold : folds_) {
            foldSizes_.push_back(fold.size());
            for (const int row : fold) {
                days_.push_back(log.firstDay + row);
                observed_.push_back(log.target.values[row]);
            }
        }
    }

    /// Only the last fold reports its losses, so that there is one curve.
    void run(const ForecastOptions& options, const std::string& stage, const Monitor& monitor) {
        std::atomic<int> done = 0;
        parallelFor(trials_.size(), [&](std::size_t task) {
            const Fold& fold = folds_[task / kCandidates.size()];
            const Candidate& candidate = kCandidates.at(task % kCandidates.size());
            Monitor own = monitor.silent();
            own.throwIfCancelled();
            if (&fold == &folds_.back()) own.onLoss = monitor.onLoss;
            Trial& trial = trials_[task];
            trial.forecaster = candidate.make(
                options.settings,
                RandomStream(options.seed,
                             fmt::format("{} from {}", candidate.name, fold.front())));
            trial.forecasts = backtest(*trial.forecaster, log_, fold, own);
            monitor.report(stage, ++done / static_cast<double>(trials_.size()));
        });
    }

    [[nodiscard]] const std::vector<int>& days() const { return days_; }
    [[nodiscard]] const std::vector<double>& observed() const { return observed_; }

    [[nodiscard]] std::vector<double> forecasts(std::size_t candidate) const {
        std::vector<double> all;
        for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
            std::ranges::copy(trial(fold, candidate).forecasts, std::back_inserter(all));
        }
        return all;
    }

    [[nodiscard]] ModelScore score(std::size_t candidate) const {
        return scoreModel(std::string(kCandidates.at(candidate).name), observed_,
                          forecasts(candidate), foldSizes_);
    }

    [[nodiscard]] Explanation explain(std::size_t candidate, const Monitor& monitor) const {
        Explanation explanation;
        for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
            monitor.report("Explaining",
                           static_cast<double>(fold) / static_cast<double>(folds_.size()));
            for (const int row : folds_[fold]) {
                monitor.throwIfCancelled();
                auto [base, names, values] =
                    trial(fold, candidate).forecaster->explain(LogView(log_, row - log_.horizon));
                explanation.attributions.append({names.size(), {base}, std::move(values)});
                explanation.features = std::move(names);
                explanation.testRows.push_back(explanation.testRows.size());
            }
        }
        return explanation;
    }

    [[nodiscard]] std::shared_ptr<const Forecaster> lastFit(std::size_t candidate) const {
        return trial(folds_.size() - 1, candidate).forecaster;
    }

    [[nodiscard]] QJsonArray foldsToJson(Calendar calendar) const {
        QJsonArray json;
        for (const Fold& fold : folds_) {
            const auto day = [&](int row) { return dayToJson(log_.firstDay + row, calendar); };
            json.append(QJsonObject{{"trained_to", day(fold.front() - log_.horizon)},
                                    {"from", day(fold.front())},
                                    {"to", day(fold.back())}});
        }
        return json;
    }

private:
    [[nodiscard]] const Trial& trial(std::size_t fold, std::size_t candidate) const {
        return trials_[fold * kCandidates.size() + candidate];
    }

    const DailyLog& log_;
    std::vector<Fold> folds_;
    std::vector<Trial> trials_;
    std::vector<std::size_t> foldSizes_;
    std::vector<int> days_;
    std::vector<double> observed_;
};

std::string decisionOf(const TrainingResult& result, bool askedFor) {
    const ModelScore& own = result.scoreOf(result.model);
    const ModelScore& baseline = result.scoreOf(kPersistence);
    if (&own == &baseline) {
        return askedFor
                   ? "Persistence was asked for: each forecast is the last known value."
                   : "No model beat persistence on validation, so persistence stays the forecast.";
    }
    const bool beats = own.validationRmse < baseline.validationRmse;
    std::string_view standing = "is chosen, as the best on validation";
    if (askedFor) {
        standing =
            beats ? "was asked for, and beats persistence on validation"
                  : "was asked for, but is not promoted, as it loses to persistence on validation";
    }
    return fmt::format("The {} model {}; on the {} test days its RMSE is {}, {} persistence's {}.",
                       own.model, standing, own.test.count,
                       formatQuantity(own.test.rmse, result.unit),
                       own.test.rmse < baseline.test.rmse ? "against" : "no better than",
                       formatNumber(baseline.test.rmse));
}

QJsonObject toJson(const ForecastOptions& options) {
    QJsonArray digesters;
    for (const DigesterColumns& digester : options.digesters) {
        digesters.append(QJsonObject{{"vfa", toQString(digester.vfa)},
                                     {"alkalinity", toQString(digester.alkalinity)}});
    }
    return {{"target", toQString(options.target)},
            {"reactor", toQString(options.reactor)},
            {"gas", options.gas == GasKind::Methane ? "methane" : "biogas"},
            {"unit", toQString(options.unit)},
            {"feed_columns", digestwin::toJson(options.feeds)},
            {"inputs", digestwin::toJson(options.inputs)},
            {"digesters", digesters},
            {"feed_plan", options.feedPlanKnown},
            {"test_from", toQString(options.testFrom)},
            {"model", toQString(options.model)},
            {"settings", digestwin::toJson(options.settings)},
            {"seed", qint64{options.seed}}};
}

/// All of the result that needs no training.
TrainingResult describe(const ForecastOptions& options, const DailyLog& log,
                        std::vector<std::string> notes) {
    const Table& table = options.log.table;
    TrainingResult result{
        .targetLabel = options.gas == GasKind::Methane ? "Methane" : "Total biogas",
        .unit = log.target.unit,
        .synthetic = table.synthetic || isSimulatedRun(table),
        .calendar = table.calendar,
        .notes = std::move(notes),
        .manifest = startManifest("forecast"),
        .source = options.log.source};
    const Meaning& target =
        options.log.meanings[options.log.indexOf(options.target, options.reactor)];
    if (target.derived()) result.targetLabel += " (derived)";
    result.title = fmt::format(
        "{}{} in {}{}, {} day{} ahead, {}", result.targetLabel,
        target.reactor.empty() ? "" : " of " + target.reactor, options.log.name(),
        result.synthetic ? " (synthetic)" : "", log.horizon, log.horizon == 1 ? "" : "s",
        log.feedPlanKnown ? "with the feed plan known" : "from the past alone");
    if (result.unit.empty()) {
        result.notes.push_back(fmt::format("{} states no unit.", inQuotes(log.target.name)));
    }
    result.audit =
        auditPlant(options.log, options.digesters, StabilityLimits(options.settings), result.notes);
    if (options.digesters.empty())
        result.notes.emplace_back(
            "Without a digester's VFA and alkalinity, there are no stability warnings.");
    result.notes.emplace_back("The forecasts are not checked against a methane ceiling.");
    result.manifest["data"] = digestwin::toJson(options.log);
    result.manifest["synthetic"] = result.synthetic;
    result.manifest["options"] = toJson(options);
    return result;
}

TrainingResult train(const ForecastOptions& options, const Monitor& monitor) {
    const std::vector<std::string> models = forecastModels();
    const bool askedFor = !options.model.empty();
    std::size_t chosen = std::ranges::find(models, options.model) - models.begin();
    if (askedFor && chosen == models.size()) {
        throw InputError("There is no model {}. {}", inQuotes(options.model),
                         suggestion(options.model, models));
    }
    std::vector<std::string> notes = options.log.notes;
    const DailyLog log = dailyLogOf(options, notes);
    const TimeSplit split = splitOf(options, log);
    TrainingResult result = describe(options, log, std::move(notes));

    Period validation(log, split.validationFrom, split.validationTo);
    Period test(log, split.testFrom, static_cast<int>(log.target.values.size()));
    validation.run(options, "Validating", {.stop = monitor.stop, .onProgress = monitor.onProgress});
    test.run(options, "Testing", recordingLosses(monitor, result.losses));
    for (std::size_t candidate = 0; candidate < kCandidates.size(); ++candidate) {
        result.scores.push_back(test.score(candidate));
        result.scores.back().validationRmse = validation.score(candidate).test.rmse;
    }
    if (!askedFor) {
        chosen = std::ranges::min_element(result.scores, {}, &ModelScore::validationRmse) -
                 result.scores.begin();
    }

    result.model = models[chosen];
    result.decision = decisionOf(result, askedFor);
    result.testDays = test.days();
    result.observed = test.observed();
    result.predicted = test.forecasts(chosen);
    result.persistence = test.forecasts(0);
    result.saveModel = [fitted = test.lastFit(chosen)] { return fitted->save(); };
    result.explanation = test.explain(chosen, monitor);
    result.manifest["split"] =
        QJsonObject{{"train_from", dayToJson(log.firstDay, result.calendar)},
                    {"validation_folds", validation.foldsToJson(result.calendar)},
                    {"test_folds", test.foldsToJson(result.calendar)}};
    return result;
}

}  // namespace

std::vector<std::string> forecastModels() {
    std::vector<std::string> names(kCandidates.size());
    std::ranges::transform(kCandidates, names.begin(), &Candidate::name);
    return names;
}

TrainingResult trainForecast(const ForecastOptions& options, const Monitor& monitor) {
    try {
        return train(options, monitor);
    } catch (const Cancelled&) {
        return {.outcome = Outcome::Cancelled};
    }
}

}  // namespace digestwin
