#include "studies/training_result.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/qt_text.h"
#include "core/text.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

QJsonObject toJson(const ModelScore& score) {
    QJsonArray folds;
    for (const double rmse : score.foldRmse) folds.append(rmse);
    return {{"model", toQString(score.model)},
            {"r2", score.test.r2},
            {"rmse", score.test.rmse},
            {"mae", score.test.mae},
            {"mape_percent", score.test.mapePercent},
            {"fold_rmse", folds},
            {"fold_rmse_sd", deviationOf(score.foldRmse)},
            {"validation_rmse", score.validationRmse}};
}

}  // namespace

ModelScore scoreModel(std::string model, std::span<const double> observed,
                      std::span<const double> predicted, std::span<const std::size_t> foldSizes) {
    constexpr std::size_t kFewestDays = 5;
    ModelScore result{.model = std::move(model), .test = score(observed, predicted)};
    std::size_t from = 0;
    for (const std::size_t size : foldSizes) {
        if (size >= kFewestDays) {
            result.foldRmse.push_back(
                score(observed.subspan(from, size), predicted.subspan(from, size)).rmse);
        }
        from += size;
    }
    return result;
}

std::vector<std::pair<std::string, double>> Explanation::ranking() const {
    std::vector<std::pair<std::string, double>> ranked;
    for (std::size_t feature = 0; feature < features.size() && !testRows.empty(); ++feature) {
        double sum = 0;
        for (std::size_t row = 0; row < testRows.size(); ++row) {
            sum += std::abs(attributions.row(row)[feature]);
        }
        ranked.emplace_back(features[feature], sum / static_cast<double>(testRows.size()));
    }
    std::ranges::stable_sort(ranked, std::greater(),
                             [](const auto& entry) { return entry.second; });
    return ranked;
}

const ModelScore& TrainingResult::scoreOf(std::string_view name) const {
    return scores.at(std::ranges::find(scores, name, &ModelScore::model) - scores.begin());
}

std::vector<std::vector<std::string>> TrainingResult::scoreRows() const {
    const std::string inUnit = unit.empty() ? "" : " (" + typesetUnit(unit) + ")";
    const bool validated = !std::isnan(scores.front().validationRmse);
    std::vector<std::vector<std::string>> rows{
        {"Model", "R²", "RMSE" + inUnit, "MAE" + inUnit, "MAPE (%)", "RMSE by fold"}};
    if (validated) rows.front().emplace_back("Validation RMSE");
    for (const ModelScore& score : scores) {
        const Metrics& test = score.test;
        rows.push_back({score.model,
                        test.r2 > -10 ? fmt::format("{:.{}f}", test.r2, test.r2 > 0.999 ? 5 : 3)
                                      : formatNumber(test.r2, 3),
                        formatNumber(test.rmse), formatNumber(test.mae),
                        formatNumber(test.mapePercent, 3),
                        fmt::format("{} ± {}", formatNumber(meanOf(score.foldRmse), 3),
                                    formatNumber(deviationOf(score.foldRmse), 2))});
        if (validated) rows.back().push_back(formatNumber(score.validationRmse));
    }
    return rows;
}

Table TrainingResult::predictionsTable() const {
    return {.timeName = "time",
            .calendar = calendar,
            .days = testDays,
            .columns = {{"observed", unit, observed},
                        {"predicted", unit, predicted},
                        {kPersistence, unit, persistence}},
            .synthetic = synthetic};
}

Table TrainingResult::shapTable() const {
    Table table{.timeName = "time", .calendar = calendar, .synthetic = synthetic};
    table.columns = {{"predicted", unit}, {"base", unit}};
    for (const std::string& feature : explanation.features)
        table.columns.push_back({feature, unit});

    std::map<std::size_t, std::size_t> inOrderOfDay;
    for (std::size_t i = 0; i < explanation.testRows.size(); ++i)
        inOrderOfDay[explanation.testRows[i]] = i;
    for (const auto& [testRow, i] : inOrderOfDay) {
        table.days.push_back(testDays[testRow]);
        auto column = table.columns.begin();
        (column++)->values.push_back(predicted[testRow]);
        (column++)->values.push_back(explanation.attributions.bases[i]);
        for (const double value : explanation.attributions.row(i))
            (column++)->values.push_back(value);
    }
    return table;
}

QJsonObject toJson(const TrainingResult& result) {
    QJsonArray scores;
    for (const ModelScore& score : result.scores) scores.append(toJson(score));
    QJsonArray shap;
    for (const auto& [feature, size] : result.explanation.ranking()) {
        shap.append(QJsonObject{{"feature", toQString(feature)}, {"mean_abs", size}});
    }
    QJsonObject json{{"title", toQString(result.title)},
                     {"target", toQString(result.targetLabel)},
                     {"unit", toQString(result.unit)},
                     {"synthetic", result.synthetic},
                     {"model", toQString(result.model)},
                     {"decision", toQString(result.decision)},
                     {"test_days", static_cast<int>(result.testDays.size())},
                     {"metrics", toJson(result.scoreOf(result.model))},
                     {"persistence", toJson(result.scoreOf(kPersistence))},
                     {"scores", scores},
                     {"shap", shap},
                     {"shap_days", static_cast<int>(result.explanation.testRows.size())},

                     {"notes", toJson(result.notes)},
                     {"manifest", result.manifest}};
    addWarnings(json, result.audit.episodes, result.calendar);
    return json;
}

Monitor recordingLosses(const Monitor& monitor, std::vector<Loss>& losses) {
    Monitor recording = monitor;
    recording.onLoss = [&losses, forward = monitor.onLoss](const Loss& loss) {
        losses.push_back(loss);
        if (forward) forward(loss);
    };
    return recording;
}

}  // namespace digestwin
