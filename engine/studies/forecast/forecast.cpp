#include "studies/forecast/forecast.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/qt_text.h"
#include "core/text.h"
#include "core/threads.h"
#include "learn/forecast/ensemble.h"
#include "learn/forecast/features.h"
#include "learn/forecast/residual_forecaster.h"
#include "learn/neural_module.h"
#include "studies/codigestion/comparison.h"
#include "studies/forecast/fitted_forecast.h"
#include "studies/forecast/leaderboard.h"
#include "studies/forecast/network_studies.h"
#include "studies/forecast/physics_audit.h"
#include "studies/manifest.h"
#include "studies/surrogate.h"

namespace digestwin {
namespace {

/// All of the result that needs no training.
TrainingResult describe(const ForecastOptions& options, const DailyLog& log,
                        std::vector<std::string> notes) {
    const Table& table = options.log.table;
    TrainingResult result{.targetLabel = options.gasName(),
                          .unit = log.target.unit,
                          .synthetic = table.synthetic || isSimulatedRun(table),
                          .calendar = table.calendar,
                          .notes = std::move(notes),
                          .manifest = startManifest("forecast"),
                          .source = options.log.source};
    const Meaning& target = options.log.meanings[options.columnOf(options.target)];
    if (target.derived()) result.targetLabel += " (derived)";
    result.title = fmt::format(
        "{}{} in {}{}, {} day{} ahead, {}", result.targetLabel,
        target.reactor.empty() ? "" : " of " + target.reactor, options.log.name(),
        result.synthetic ? " (synthetic)" : "", log.horizon, log.horizon == 1 ? "" : "s",
        log.feedPlanKnown ? "with the feed plan known" : "from the past alone");
    if (result.unit.empty())
        result.notes.push_back(fmt::format("{} states no unit.", inQuotes(log.target.name)));
    result.audit = auditPlant(options.log, options.digesters, options.settings, result.notes);
    if (options.digesters.empty())
        result.notes.emplace_back(
            "Without a digester's VFA and alkalinity, there are no stability warnings.");
    result.manifest["data"] = toJson(options.log);
    result.manifest["synthetic"] = result.synthetic;
    result.manifest["options"] = toJson(options);
    return result;
}

QJsonObject toJson(const Split& split, const DailyLog& log, Calendar calendar) {
    const auto day = [&](int row) { return dayToJson(log.firstDay + row, calendar); };
    const auto foldsOf = [&](const std::vector<Fold>& folds) {
        QJsonArray json;
        for (const Fold& fold : folds) {
            json.append(QJsonObject{{"trained_to", day(fold.firstOrigin)},
                                    {"from", day(fold.rows.front())},
                                    {"to", day(fold.rows.back())}});
        }
        return json;
    };
    return {{"train_from", day(0)},
            {"horizon", log.horizon},
            {"validation_folds", foldsOf(split.validation)},
            {"test_folds", foldsOf(split.test)}};
}

std::string standingOf(const Tournament& tournament, const TrainingResult& result) {
    if (tournament.options().model.empty()) {
        return std::ranges::min(result.scores, {}, &ModelScore::validationRmse).model ==
                       result.model
                   ? "is chosen, as the best on validation"
                   : "is chosen, as the best of those that clearly beat persistence on validation";
    }
    return clearlyBeatsPersistence(tournament, result.model)
               ? "was asked for, and beats persistence on validation"
               : "was asked for, but is not promoted, as it does not clearly beat persistence on "
                 "validation";
}

std::string decisionOf(const Tournament& tournament, const TrainingResult& result) {
    const Metrics& own = result.scoreOf(result.model).test;
    const Metrics& baseline = result.scoreOf(kPersistence).test;
    // Forecasts that overlap share their errors, so a long horizon needs more days.
    constexpr std::size_t kFewestDays = 20;
    const bool few = own.count < kFewestDays || result.testDays.back() - result.testDays.front() <
                                                    4 * tournament.log().horizon;
    const std::string ending =
        few ? fmt::format(", but {} test days are too few to trust any score.", own.count) : ".";
    if (result.model == kPersistence) {
        return (tournament.options().model.empty()
                    ? "No model clearly beat persistence on validation, so persistence stays the "
                      "forecast"
                    : "Persistence was asked for: each forecast is the last known value") +
               ending;
    }
    return fmt::format("The {} model {}; on the {} test days its RMSE is {}, {} persistence's {}{}",
                       result.model, standingOf(tournament, result), own.count,
                       formatQuantity(own.rmse, result.unit),
                       own.rmse < baseline.rmse ? "against" : "no better than",
                       formatNumber(baseline.rmse), ending);
}

void chooseChampion(const Tournament& tournament, const Scorer& scorer, TrainingResult& result) {
    for (const Tournament::Entrant& entrant : tournament.entrants())
        result.scores.push_back(
            scorer.score(entrant.name, entrant.forecasts, tournament.log().horizon));
    result.model = tournament.options().model;
    if (result.model.empty()) {
        const ModelScore* best = &result.scoreOf(kPersistence);
        for (const ModelScore& score : result.scores) {
            if (score.validationRmse < best->validationRmse &&
                clearlyBeatsPersistence(tournament, score.model))
                best = &score;
        }
        result.model = best->model;
    }
    result.decision = decisionOf(tournament, result);
}

void addTestDays(const Tournament& tournament, const Scorer& scorer, TrainingResult& result) {
    const DailyLog& log = tournament.log();
    const Forecasts& forecasts = tournament[result.model].forecasts;
    result.observed = scorer.observed();
    result.predicted = scorer.predicted(forecasts, log.horizon);
    result.persistence = scorer.predicted(tournament[kPersistence].forecasts, log.horizon);
    result.details = intervalColumns(scorer.intervals(forecasts, log.horizon), result.unit);

    PhysicsAudit audit(tournament.options(), log);
    Column flagged{"flagged"};
    for (const Fold& fold : tournament.split().test) {
        const TrainingRange range(LogView(log, fold.firstOrigin));
        for (const int row : fold.rows) {
            audit.add(row - log.horizon, log.horizon, forecasts.at(row, log.horizon), range);
            flagged.values.push_back(scorer.flagged(row, log.horizon) ? 1 : 0);
        }
    }
    std::ranges::move(audit.columns(), std::back_inserter(result.details));
    result.details.push_back(std::move(flagged));
    result.sheets.push_back(audit.sheet());
}

/// Explains each test day by the fit that forecast it, while the champion learns the whole log.
void explainAndFit(const Tournament& tournament, int updateDays, TrainingResult& result,
                   const Monitor& monitor) {
    monitor.report("Explaining", 0);
    const DailyLog& log = tournament.log();
    const Tournament::Entrant& champion = tournament[result.model];
    const std::vector<Fold>& folds = tournament.split().test;
    const auto fits = std::span(champion.fits).last(folds.size());
    std::vector<std::vector<ExplainedForecast>> explained(folds.size());
    parallelFor(folds.size() + 1, [&](std::size_t task) {
        if (task == 0) {
            const auto fitted = tournament.fitAt(result.model, log.rows() - 1, monitor.silent());
            result.saveModel = [saved = FittedForecast::pack(*fitted, champion.forecasts,
                                                             log.horizon, updateDays)] {
                return saved;
            };
            return;
        }
        for (const int row : folds[task - 1].rows) {
            monitor.throwIfCancelled();
            explained[task - 1].push_back(fits[task - 1]->explain(LogView(log, row - log.horizon)));
        }
    });

    Explanation& explanation = result.explanation;
    for (const Contribution& part : explained.front().front().parts) {
        explanation.features.push_back(part.feature);
        explanation.units.push_back(part.unit);
    }
    explanation.attributions.width = explanation.features.size();
    for (const auto& days : explained) {
        for (const auto& [base, parts] : days) {
            explanation.testRows.push_back(explanation.testRows.size());
            explanation.attributions.bases.push_back(base);
            for (const Contribution& part : parts) {
                explanation.attributions.values.push_back(part.shap);
                explanation.values.push_back(part.value);
            }
        }
    }
}

/// What is particular to one model, from its last fold.
void describeModels(const Tournament& tournament, TrainingResult& result) {
    if (std::ranges::count(tournament.entrants(), kXgboost, &Tournament::Entrant::name) > 0) {
        std::vector<std::string> features;
        for (const Contribution& feature : describeFeatures(LogView(tournament.log(), 0)))
            features.push_back(feature.feature);
        const auto& trees =
            dynamic_cast<const ResidualForecaster&>(*tournament[kXgboost].fits.back());
        result.sheets.push_back(importanceSheet(features, trees.farthest().importances()));
    }

    Sheet weights{.id = "weights",
                  .title = "Weights",
                  .finding = "Chosen on validation alone, and held through the test.",
                  .headings = {{"model", "Model"}, {"member", "Member"}, {"weight", "Weight"}}};
    for (const Tournament::Entrant& entrant : tournament.entrants()) {
        const auto* ensemble = dynamic_cast<const Ensemble*>(entrant.fits.back().get());
        if (ensemble == nullptr) continue;
        auto weight = ensemble->weights().begin();
        for (const std::string& member : candidateNamed(entrant.name).builtOn)
            weights.rows.push_back({entrant.name, member, *weight++});
    }
    if (!weights.rows.empty()) result.sheets.push_back(std::move(weights));
    recordNetworks(tournament, result);
    if (result.checkpoints.empty()) return;
    QJsonObject versions = result.manifest["versions"].toObject();
    versions["libtorch"] = toQString(neuralModule().libTorchVersion());
    result.manifest["versions"] = versions;
}

TrainingResult train(const ForecastOptions& options, const Monitor& monitor) {
    std::vector<std::string> notes = options.log.notes;
    const int updateDays = updateDaysOf(options);
    const std::vector<std::string> models = entrantsOf(options, notes);
    const DailyLog log = dailyLogOf(options, updateDays, notes, monitor);
    const Split split = splitOf(options, log, updateDays);
    TrainingResult result = describe(options, log, std::move(notes));
    result.manifest["split"] = toJson(split, log, result.calendar);

    const Tournament tournament(options, log, split, models,
                                recordingLosses(monitor, result.losses));
    const Scorer scorer(log, split);
    for (const int row : scorer.testRows()) result.testDays.push_back(log.firstDay + row);
    chooseChampion(tournament, scorer, result);
    result.sheets = {leaderboardOf(tournament, scorer, updateDays), foldSheetOf(tournament)};
    addTestDays(tournament, scorer, result);
    explainAndFit(tournament, updateDays, result, monitor);
    describeModels(tournament, result);
    recordCodigestion(tournament, scorer, result);
    if (options.fullStudy) {
        studyWindows(tournament, result, monitor);
        studyAblation(tournament, result, monitor);
    }
    return result;
}

}  // namespace

TrainingResult trainForecast(const ForecastOptions& options, const Monitor& monitor) {
    try {
        return train(options, monitor);
    } catch (const Cancelled&) {
        return {.outcome = Outcome::Cancelled};
    }
}

}  // namespace digestwin
