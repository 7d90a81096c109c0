#include "studies/evidence_figures.h"

#include <algorithm>

#include <fmt/format.h>

#include "studies/codigestion/comparison.h"
#include "studies/forecast/candidates.h"
#include "studies/forecast/physics_audit.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

using Figures = std::vector<Figure>;

Figure barsOf(const Sheet& sheet, std::string_view names, std::string_view values, Figure figure) {
    figure.categories = sheet.texts(names);
    figure.series = {{.name = figure.y.label, .y = sheet.numbers(values), .mark = Mark::Bars}};
    return figure;
}

Figure splitFigure(const TrainingResult& result) {
    Figure figure{.id = "split",
                  .title = "Rolling-origin folds",
                  .x = Axis::time(result.calendar),
                  .series = {{.name = "Trains", .mark = Mark::Spans, .colour = 4},
                             {.name = "Validates", .mark = Mark::Spans, .colour = 2},
                             {.name = "Tests", .mark = Mark::Spans, .colour = 1}}};
    const QJsonValue split = result.manifest["split"];
    const int count = static_cast<int>(split["validation_folds"].toArray().size() +
                                       split["test_folds"].toArray().size());
    const auto add = [&](Series& series, const QJsonValue& from, const QJsonValue& to) {
        series.from.push_back(dayOf(from) - 0.5);
        series.x.push_back(dayOf(to) + 0.5);
        series.y.push_back(static_cast<double>(count - figure.y.names.size()));
    };
    for (const auto& [key, series] :
         {std::pair("validation_folds", 1), std::pair("test_folds", 2)}) {
        for (const QJsonValue fold : split[key].toArray()) {
            figure.y.names.insert(figure.y.names.begin(),
                                  fmt::format("Fold {}", figure.y.names.size() + 1));
            add(figure.series.front(), split["train_from"], fold["trained_to"]);
            add(figure.series[series], fold["from"], fold["to"]);
        }
    }
    return figure;
}

Figures ofLeaderboard(const TrainingResult& result, const Sheet& whole) {
    // An offset changes little, and the names of all models would not fit.
    Sheet sheet = whole;
    std::erase_if(sheet.rows, [&](const auto& row) {
        const auto& model = std::get<std::string>(row.front());
        return model.ends_with(kOffsetSuffix) && model != result.model;
    });
    const double horizon = sheet.numbers("horizon").front();
    const Figure validation = barsOf(sheet.where("horizon", horizon), "model", "validation_rmse",
                                     {.id = "validation",
                                      .title = "What chose the model",
                                      .y = {"Validation RMSE", result.unit}});
    Figure skill{.id = "skill",
                 .title = "Skill against persistence, on the test days",
                 .x = {.label = "Days ahead", .whole = true},
                 .y = {"Skill", "%"},
                 .guides = {{Guide::Kind::Horizontal, 0}}};
    for (const ModelScore& score : std::span(result.scores).subspan(1)) {
        Sheet own = sheet.where("model", score.model);
        if (own.rows.empty()) continue;
        std::ranges::reverse(own.rows);
        skill.series.push_back({score.model, own.numbers("horizon"), own.numbers("skill_percent"),
                                Mark::Line, static_cast<int>(skill.series.size())});
    }
    if (skill.series.front().x.size() == 1) return {validation};
    return {validation, skill};
}

Figures ofAudit(const TrainingResult& result, const Sheet& sheet) {
    const std::vector<double> ceilings = sheet.numbers("ceiling");
    Figure figure{
        .id = "audit",
        .title = "Forecasts and their ceiling",
        .x = Axis::time(result.calendar),
        .y = {.label = result.targetLabel, .unit = result.unit, .fromZero = true},
        .series = {lineOverDays("Observed", result.testDays, result.observed, 0),
                   lineOverDays("Raw forecast", result.testDays, result.predicted, 1),
                   lineOverDays(ceilingLabel(result.targetLabel), result.testDays, ceilings, 2),
                   {.name = "Corrected", .mark = Mark::Points, .colour = 5},
                   {.name = "Inputs out of range", .mark = Mark::Points, .colour = 3}}};
    const std::vector<std::string> outside = sheet.texts("outside_training");
    for (std::size_t day = 0; day < ceilings.size(); ++day) {
        const auto mark = [&](Series& series, double gas) {
            series.x.push_back(result.testDays[day]);
            series.y.push_back(gas);
        };
        if (result.predicted[day] > ceilings[day]) mark(figure.series[3], ceilings[day]);
        if (!outside[day].empty()) mark(figure.series[4], result.predicted[day]);
    }
    std::erase_if(figure.series, [](const Series& series) { return series.x.empty(); });
    return {figure};
}

Figures ofImportance(const TrainingResult& /*result*/, const Sheet& sheet) {
    constexpr std::size_t kMostBars = 10;
    Sheet leaders = sheet;
    leaders.rows.resize(std::min(sheet.rows.size(), kMostBars));
    return {barsOf(leaders, "feature", "gain_percent",
                   {.id = "importance", .title = sheet.title, .y = {"Share of the gain", "%"}})};
}

Figures ofEpochs(const TrainingResult& result, const Sheet& sheet) {
    Figures figures;
    for (const char* network : {kLstm, kPhysicsResidual}) {
        Sheet own = sheet.where("network", network);
        if (own.rows.empty()) continue;
        own = own.where("trained_to", own.texts("trained_to").back());
        figures.push_back(
            {.id = fmt::format("epochs-{}", network),
             .title = fmt::format("Loss of {}, last fold", network),
             .x = {.label = "Epoch", .whole = true},
             .y = {"RMSE", result.unit},
             .series = {
                 {"Training", own.numbers("epoch"), own.numbers("training_rmse")},
                 {"Held out", own.numbers("epoch"), own.numbers("held_out_rmse"), Mark::Line, 1}}});
    }
    return figures;
}

Figures ofWindows(const TrainingResult& result, const Sheet& sheet) {
    Figure figure{.id = "windows",
                  .title = "Error by window: each seed, and the mean",
                  .x = {"Window", "d"},
                  .y = {"RMSE", result.unit}};
    for (const auto& [key, name] :
         {std::pair("validation_rmse", "Validation"), std::pair("rmse", "Test")}) {
        const int colour = static_cast<int>(figure.series.size() / 2);
        figure.series.push_back(
            {name, sheet.numbers("window"), sheet.numbers(key), Mark::Line, colour});
        if (const Sheet* seeds = result.sheet("window-seeds"))
            figure.series.push_back(
                {{}, seeds->numbers("window"), seeds->numbers(key), Mark::Points, colour});
    }
    return {figure};
}

Figures ofAblation(const TrainingResult& result, const Sheet& sheet) {
    Figures figures;
    const auto add = [&](const char* key, const char* id, const char* title, Axis axis) {
        // A rate is missing where no day could be judged.
        if (!std::isnan(sheet.numbers(key).front()))
            figures.push_back(
                barsOf(sheet, "setting", key, {.id = id, .title = title, .y = std::move(axis)}));
    };
    add("rmse", "ablation-error", "Error", {"RMSE", result.unit});
    add("ceiling_violations_percent", "ablation-ceiling", "Over the ceiling", {"Days", "%"});
    add("stability_violations_percent", "ablation-stability", "Yield rises while souring",
        {"Days", "%"});
    add("coverage_percent", "ablation-coverage", "Within the 90 % interval", {"Days", "%"});
    return figures;
}

Figures ofStress(const TrainingResult& result, const Sheet& sheet) {
    const bool noise = sheet.id == "noise";
    const std::vector<double> x = sheet.numbers(sheet.headings.front().key);
    return {{.id = sheet.id,
             .title = sheet.title,
             .x = noise ? Axis{"Noise on the lagged methane", "%"}
                        : Axis{"Days without a measurement", "d"},
             .y = {.label = "RMSE", .unit = result.unit, .fromZero = true},
             .series = {{"Surrogate", x, sheet.numbers("rmse")},
                        {"Persistence", x, sheet.numbers("persistence_rmse"), Mark::Line, 1}}}};
}

}  // namespace

std::vector<Figure> evidenceFiguresOf(const TrainingResult& result) {
    Figures figures;
    std::ranges::move(codigestionFiguresOf(result), std::back_inserter(figures));
    if (result.manifest["split"]["test_folds"].isArray()) figures.push_back(splitFigure(result));
    using Draw = Figures (*)(const TrainingResult&, const Sheet&);
    constexpr auto kDrawings =
        std::to_array<std::pair<std::string_view, Draw>>({{"leaderboard", ofLeaderboard},
                                                          {"audit", ofAudit},
                                                          {"importance", ofImportance},
                                                          {"epochs", ofEpochs},
                                                          {"windows", ofWindows},
                                                          {"ablation", ofAblation},
                                                          {"noise", ofStress},
                                                          {"free-run", ofStress}});
    for (const auto& [id, draw] : kDrawings) {
        if (const Sheet* sheet = result.sheet(id); sheet != nullptr && !sheet->rows.empty())
            std::ranges::move(draw(result, *sheet), std::back_inserter(figures));
    }
    for (Figure& figure : figures) {
        figure.synthetic = result.synthetic;
        figure.caption = result.title;
    }
    return figures;
}

}  // namespace digestwin
