#include "studies/training_result.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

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
            {"validation_rmse", score.validationRmse},
            {"unflagged_rmse", score.unflaggedRmse},
            {"coverage_percent", score.coveragePercent},
            {"interval_width", score.intervalWidth}};
}

std::vector<double> everyNth(const std::vector<double>& values, std::size_t first,
                             std::size_t step) {
    std::vector<double> chosen;
    for (std::size_t i = first; i < values.size(); i += step) chosen.push_back(values[i]);
    return chosen;
}

/// `columns` have a value for each row of the explanation, which may be in any order.
Table inOrderOfDay(const TrainingResult& result, std::vector<Column> columns) {
    std::map<int, std::size_t> rowOf;
    for (const std::size_t testRow : result.explanation.testRows)
        rowOf.emplace(result.testDays[testRow], rowOf.size());
    Table table{.timeName = "time", .calendar = result.calendar, .synthetic = result.synthetic};
    for (const auto& [day, row] : rowOf) table.days.push_back(day);
    for (Column& column : columns) {
        const std::vector<double> values = std::exchange(column.values, {});
        for (const auto& [day, row] : rowOf) column.values.push_back(values[row]);
    }
    table.columns = std::move(columns);
    return table;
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

std::vector<Explanation::Rank> Explanation::ranking() const {
    std::vector<Rank> ranked;
    for (std::size_t feature = 0; feature < features.size() && !testRows.empty(); ++feature) {
        std::vector<double> sizes = shapOf(feature);
        for (double& size : sizes) size = std::abs(size);
        ranked.push_back({feature, meanOf(sizes)});
    }
    std::ranges::stable_sort(ranked, std::greater(), &Rank::size);
    return ranked;
}

std::vector<double> Explanation::shapOf(std::size_t feature) const {
    return everyNth(attributions.values, feature, features.size());
}

std::vector<double> Explanation::valuesOf(std::size_t feature) const {
    return everyNth(values, feature, features.size());
}

const Sheet* TrainingResult::sheet(std::string_view id) const {
    const auto found = std::ranges::find(sheets, id, &Sheet::id);
    return found == sheets.end() ? nullptr : &*found;
}

std::string TrainingResult::csvOf(const Sheet& own) const {
    return toCsv(own, own.id == "importance" || own.id == "weights" ? "" : unit, synthetic);
}

Figure TrainingResult::labelled(Figure figure) const {
    figure.synthetic = synthetic;
    figure.caption = fmt::format("{}. Model: {}", title, model);
    return figure;
}

const ModelScore& TrainingResult::scoreOf(std::string_view name) const {
    return scores.at(std::ranges::find(scores, name, &ModelScore::model) - scores.begin());
}

std::vector<std::vector<std::string>> TrainingResult::scoreRows() const {
    const bool validated = !std::isnan(scores.front().validationRmse);
    std::vector<std::vector<std::string>> rows{
        {"Model", "R²", withUnit("RMSE", unit), withUnit("MAE", unit), "MAPE (%)", "RMSE by fold"}};
    if (validated) rows.front().emplace_back("On validation");
    const bool banded = !std::isnan(scores.front().coveragePercent);
    if (banded) rows.front().emplace_back("90 % covers");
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
        if (banded) rows.back().push_back(formatQuantity(score.coveragePercent, "%", 3));
    }
    return rows;
}

Table TrainingResult::predictionsTable() const {
    Table table{.timeName = "time",
                .calendar = calendar,
                .days = testDays,
                .columns = {{"observed", unit, observed},
                            {"predicted", unit, predicted},
                            {kPersistence, unit, persistence}},
                .synthetic = synthetic};
    std::ranges::copy(details, std::back_inserter(table.columns));
    return table;
}

Table TrainingResult::shapTable() const {
    std::vector<Column> columns{{"predicted", unit},
                                {"base", unit, explanation.attributions.bases}};
    for (const std::size_t row : explanation.testRows)
        columns.front().values.push_back(predicted[row]);
    for (std::size_t i = 0; i < explanation.features.size(); ++i)
        columns.push_back({explanation.features[i], unit, explanation.shapOf(i)});
    return inOrderOfDay(*this, std::move(columns));
}

Table TrainingResult::featureTable() const {
    std::vector<Column> columns;
    for (std::size_t i = 0; i < explanation.features.size(); ++i)
        columns.push_back({explanation.features[i], explanation.units[i], explanation.valuesOf(i)});
    return inOrderOfDay(*this, std::move(columns));
}

Sheet importanceSheet(const std::vector<std::string>& features, const std::vector<double>& gains) {
    std::map<std::string, double> shares;
    const double total = std::reduce(gains.begin(), gains.end());
    for (std::size_t i = 0; i < gains.size(); ++i) {
        if (gains[i] > 0) shares[features[i]] += 100 * gains[i] / total;
    }
    Sheet sheet{
        .id = "importance",
        .title = "XGBoost's tree importance",
        .finding = "Each feature's share of the loss that the trees' splits removed in training.",
        .headings = {{"feature", "Feature"}, {"gain_percent", "Gain (%)"}}};
    for (const auto& [feature, share] : shares) sheet.rows.push_back({feature, share});
    std::ranges::stable_sort(sheet.rows, std::greater(),
                             [](const auto& row) { return row.back(); });
    return sheet;
}

QJsonObject toJson(const TrainingResult& result) {
    QJsonArray scores;
    for (const ModelScore& score : result.scores) scores.append(toJson(score));
    QJsonArray shap;
    for (const auto& [feature, size] : result.explanation.ranking()) {
        shap.append(QJsonObject{{"feature", toQString(result.explanation.features[feature])},
                                {"mean_abs", size}});
    }
    QJsonObject tables;
    QJsonObject findings;
    for (const Sheet& sheet : result.sheets) {
        if (sheet.headings.front().key != "time" && sheet.id != "epochs")
            tables[toQString(sheet.id)] = recordsOf(sheet);
        if (!sheet.finding.empty()) findings[toQString(sheet.id)] = toQString(sheet.finding);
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
                     {"tables", tables},
                     {"findings", findings},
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
