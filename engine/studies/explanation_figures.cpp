#include "studies/explanation_figures.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "core/text.h"

namespace digestwin {
namespace {

constexpr std::size_t kMostFeatures = 10;

/// The largest first, without those that never count.
std::vector<Explanation::Rank> leaders(const Explanation& explanation) {
    std::vector<Explanation::Rank> ranks = explanation.ranking();
    const std::size_t counting =
        std::ranges::find(ranks, 0.0, &Explanation::Rank::size) - ranks.begin();
    ranks.resize(std::min({ranks.size(), std::max<std::size_t>(counting, 1), kMostFeatures}));
    return ranks;
}

/// Spreads points that are close in x up and down, so that the swarm's width shows their density.
std::vector<double> offsetsOf(const std::vector<double>& xs, double binWidth) {
    std::map<long, int> counts;
    std::vector<double> offsets;
    double widest = 4;
    for (const double x : xs) {
        const int place = counts[std::lround(x / binWidth)]++;
        offsets.push_back((place % 2 == 0 ? 1 : -1) * std::ceil(place / 2.0));
        widest = std::max(widest, std::abs(offsets.back()));
    }
    for (double& offset : offsets) offset *= 0.38 / widest;
    return offsets;
}

}  // namespace

Figure shapFigure(const TrainingResult& result) {
    Figure figure{
        .id = "shap",
        .title = fmt::format("SHAP, over {} test days", result.explanation.testRows.size()),
        .y = {"Mean |SHAP|", result.unit},
        .series = {{.name = result.model, .mark = Mark::Bars}}};
    for (const auto& [feature, size] : leaders(result.explanation)) {
        figure.categories.push_back(result.explanation.features[feature]);
        figure.series.front().y.push_back(size);
    }
    return result.labelled(std::move(figure));
}

Figure beeswarmFigure(const TrainingResult& result) {
    const Explanation& explanation = result.explanation;
    Figure figure{.id = "beeswarm",
                  .title = fmt::format("SHAP of each of {} test days", explanation.testRows.size()),
                  .x = {"SHAP", result.unit},
                  .series = {{.name = "Low value", .mark = Mark::Points},
                             {.name = "Middle", .mark = Mark::Points, .colour = 2},
                             {.name = "High", .mark = Mark::Points, .colour = 5},
                             {.name = "Missing", .mark = Mark::Points, .colour = 3}},
                  .guides = {{Guide::Kind::Vertical, 0}}};
    const std::vector<Explanation::Rank> ranks = leaders(explanation);
    for (auto rank = ranks.rbegin(); rank != ranks.rend(); ++rank) {
        const std::vector<double> shap = explanation.shapOf(rank->feature);
        const std::vector<double> values = explanation.valuesOf(rank->feature);
        std::vector<double> sorted = values;
        std::erase_if(sorted, [](double value) { return std::isnan(value); });
        std::ranges::sort(sorted);
        const std::vector<double> offsets = offsetsOf(shap, ranks.front().size / 10 + 1e-12);
        for (std::size_t day = 0; day < shap.size(); ++day) {
            // Equal values share the middle of their ranks.
            const auto equal = std::ranges::equal_range(sorted, values[day]);
            const std::size_t middle = equal.begin() - sorted.begin() + std::ssize(equal) / 2;
            Series& series =
                figure.series.at(std::isnan(values[day]) ? 3 : 3 * middle / sorted.size());
            series.x.push_back(shap[day]);
            series.y.push_back(static_cast<double>(figure.y.names.size()) + offsets[day]);
        }
        figure.y.names.push_back(explanation.features[rank->feature]);
    }
    std::erase_if(figure.series, [](const Series& series) { return series.x.empty(); });
    return result.labelled(std::move(figure));
}

Figure dependenceFigure(const TrainingResult& result, std::size_t feature) {
    const Explanation& explanation = result.explanation;
    Series series{.name = "Days", .mark = Mark::Points};
    const std::vector<double> shap = explanation.shapOf(feature);
    const std::vector<double> values = explanation.valuesOf(feature);
    for (std::size_t day = 0; day < shap.size(); ++day) {
        if (std::isnan(values[day])) continue;
        series.x.push_back(values[day]);
        series.y.push_back(shap[day]);
    }
    return result.labelled({.id = "dependence",
                            .title = "SHAP against " + explanation.features[feature],
                            .x = {"Value, as the model reads it", explanation.units[feature]},
                            .y = {"SHAP", result.unit},
                            .series = {series},
                            .guides = {{Guide::Kind::Horizontal, 0}}});
}

Figure waterfallFigure(const TrainingResult& result, std::size_t row) {
    constexpr std::size_t kMostSteps = 7;
    const Explanation& explanation = result.explanation;
    const std::span shap = explanation.attributions.row(row);
    std::vector<std::size_t> order(shap.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t i) { return std::abs(shap[i]); });

    std::vector<std::pair<std::string, double>> steps;
    for (const std::size_t feature : order) {
        if (steps.size() <= kMostSteps) {
            steps.emplace_back(explanation.features[feature], shap[feature]);
        } else {
            steps.back() = {"All others", steps.back().second + shap[feature]};
        }
    }

    const std::size_t testRow = explanation.testRows[row];
    double sum = explanation.attributions.bases[row];
    Figure figure{.id = "waterfall",
                  .title = fmt::format("From the base value to the prediction for {}{}",
                                       result.calendar == Calendar::Dates ? "" : "day ",
                                       formatDay(result.testDays[testRow], result.calendar)),
                  .x = {result.targetLabel, result.unit},
                  .series = {{.name = "Raises", .mark = Mark::Spans, .colour = 5},
                             {.name = "Lowers", .mark = Mark::Spans}},
                  .guides = {{Guide::Kind::Vertical, sum, "Base " + formatNumber(sum)},
                             {Guide::Kind::Vertical, result.predicted[testRow],
                              "Predicted " + formatNumber(result.predicted[testRow])}}};
    for (const auto& [name, value] : steps) {
        Series& series = figure.series[value >= 0 ? 0 : 1];
        series.from.push_back(sum);
        series.x.push_back(sum += value);
        series.y.push_back(static_cast<double>(steps.size() - 1 - figure.y.names.size()));
        figure.y.names.insert(figure.y.names.begin(), name);
    }
    return result.labelled(std::move(figure));
}

}  // namespace digestwin
