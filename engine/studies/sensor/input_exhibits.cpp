// What the inputs are, and what the sensor makes of them.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "core/text.h"
#include "learn/sensor/series.h"
#include "studies/sensor/exhibits.h"
#include "studies/sensor/readout.h"

namespace digestwin {
namespace {

/// The chosen model's players, with their values and SHAP values on each row that was explained.
struct Players {
    explicit Players(const SensorEvidence& evidence) : values(evidence.frame.inputs) {
        const SensorFrame& frame = evidence.frame;
        if (evidence.model().readsHistory)
            values.push_back(
                {"Last laboratory value", frame.target.unit, frame.history.features().column(0)});
        for (const Trial::Part& part : evidence.trial().parts) {
            places.insert(places.end(), part.explained.begin(), part.explained.end());
            all.append(part.attributions);
        }
        for (Column& column : values) {
            std::vector<double> own;
            for (const std::size_t place : places) own.push_back(column.values[place]);
            column.values = std::move(own);
        }
    }

    std::vector<Column> values;
    SensorFrame::Places places;
    Attributions all;
};

double meanSizeOf(const Attributions& attributions, std::size_t player) {
    std::vector<double> sizes = FeatureRows{attributions.values, attributions.width}.column(player);
    for (double& size : sizes) size = std::abs(size);
    return meanOf(sizes);
}

/// Coloured by the third of its values that another player is in.
Figure dependenceOf(const SensorEvidence& evidence, const Players& players, std::size_t own,
                    std::size_t other) {
    const Column& input = players.values[own];
    const Column& second = players.values[other];
    const std::array edges{quantileOf(second.values, 1.0 / 3), quantileOf(second.values, 2.0 / 3)};
    Figure figure{
        .id = fmt::format("dependence-{}-{}", own + 1, other + 1),
        .title = own == other ? "SHAP of " + input.name
                              : fmt::format("SHAP of {}, by {}", input.name, second.name),
        .x = {input.name, input.name.find(input.unit) == std::string::npos ? input.unit : ""},
        .y = evidence.targetAxis("SHAP"),
        .series = {{.name = "Low, to " + formatNumber(edges[0], 3), .mark = Mark::Points},
                   {.name = "Middle", .mark = Mark::Points, .colour = 2},
                   {.name = "High, above " + formatNumber(edges[1], 3),
                    .mark = Mark::Points,
                    .colour = 5}},
        .guides = {{Guide::Kind::Horizontal, 0}}};
    for (std::size_t row = 0; row < players.places.size(); ++row) {
        if (std::isnan(input.values[row] + second.values[row])) continue;
        Series& series =
            figure.series[std::ranges::lower_bound(edges, second.values[row]) - edges.begin()];
        series.x.push_back(input.values[row]);
        series.y.push_back(players.all.row(row)[own]);
    }
    return figure;
}

Sheet shapOf(const SensorFrame& frame, const Players& players) {
    Sheet sheet{
        "shap",
        "SHAP values",
        {},
        {{"time", "Day"}, {"reactor", "Reactor"}, {"base", withUnit("Base", frame.target.unit)}}};
    for (const Column& player : players.values)
        sheet.headings.push_back({"shap " + player.name, player.name});
    for (std::size_t i = 0; i < players.places.size(); ++i) {
        const SensorFrame::Row& row = frame.rows[players.places[i]];
        sheet.rows.push_back({cellOfDay(row.day, frame.calendar), frame.reactors[row.reactor],
                              players.all.bases[i]});
        std::ranges::copy(players.all.row(i), std::back_inserter(sheet.rows.back()));
    }
    return sheet;
}

Sheet statisticsOf(const SensorFrame& frame, std::vector<Column> columns) {
    Sheet sheet{"statistics",
                "Statistics",
                {},
                {{"column", "Column"},
                 {"column_unit", "Unit"},
                 {"count", "Values"},
                 {"missing", "Missing"},
                 {"mean", "Mean"},
                 {"sd", "Deviation"},
                 {"min", "Least"},
                 {"median", "Median"},
                 {"max", "Most"}}};
    const Column target = columns.back();
    for (const auto& [unit, mg] :
         {std::pair("mg/L", 1.0), {"mol/L", 1000 * kAceticAcidMgPerMmol}}) {
        if (std::isnan(frame.mgPerUnit) || frame.mgPerUnit == mg) continue;
        columns.push_back({"The same as acetic acid", unit, target.values});
        for (double& value : columns.back().values) value *= frame.mgPerUnit / mg;
    }
    for (auto& [name, unit, values] : columns) {
        const auto missing = std::erase_if(values, [](double value) { return std::isnan(value); });
        sheet.rows.push_back({name, typesetUnit(unit), static_cast<double>(values.size()),
                              static_cast<double>(missing), meanOf(values), deviationOf(values),
                              quantileOf(values, 0), quantileOf(values, 0.5),
                              quantileOf(values, 1)});
    }
    return sheet;
}

}  // namespace

void addExplanation(Findings& findings, const SensorEvidence& evidence) {
    constexpr std::size_t kMostColourings = 3;
    const Players players(evidence);
    std::vector<std::size_t> order(players.values.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater(),
                             std::bind_front(meanSizeOf, std::cref(players.all)));

    Figure bars{.id = "shap",
                .title = "SHAP, with its spread over folds",
                .y = evidence.targetAxis("Mean |SHAP|")};
    Series& series =
        bars.series.emplace_back(Series{.name = evidence.model().name, .mark = Mark::Bars});
    Sheet sheet{
        "importance",
        "Mean |SHAP|",
        "Over the folds.",
        {{"input", "Input"}, {"mean", withUnit("Mean", evidence.frame.target.unit)}, {"sd", "±"}}};
    for (const std::size_t player : order) {
        std::vector<double> byFold;
        for (const Trial::Part& part : evidence.trial().parts)
            byFold.push_back(meanSizeOf(part.attributions, player));
        sheet.rows.push_back({bars.categories.emplace_back(players.values[player].name),
                              series.y.emplace_back(meanOf(byFold)),
                              series.spread.emplace_back(deviationOf(byFold))});
    }
    findings.add(std::move(bars), {.section = "Explanation", .width = 2});
    bool first = true;
    for (const std::size_t own : order) {
        std::size_t colourings = 0;
        for (const std::size_t other : order) {
            if ((other == own && order.size() > 1) || colourings++ >= kMostColourings) continue;
            findings.add(dependenceOf(evidence, players, own, other),
                         {.section = "Explanation",
                          .width = 3,
                          .alternative = !std::exchange(first, false)});
        }
    }
    findings.add(std::move(sheet), {});
    findings.add(shapOf(evidence.frame, players), {.printed = false});
}

void addStatistics(Findings& findings, const SensorEvidence& evidence) {
    const SensorFrame& frame = evidence.frame;
    std::vector<Column> columns = frame.inputs;
    columns.push_back({frame.target.name, frame.target.unit, frame.readings.targets});
    const std::size_t count = columns.size();
    HeatMap map{.rows = static_cast<int>(count),
                .values = std::vector(count * count, kMissing),
                .highest = 0.1,
                .firstY = 0,
                .shading = HeatMap::Shading::Rising};
    Sheet sheet{"mutual-information", "Mutual information (nats)", {}, {{"column", "Column"}}};
    Axis names;
    for (std::size_t a = 0; a < count; ++a) {
        names.names.push_back(columns[a].name);
        sheet.headings.push_back({"with " + columns[a].name, columns[a].name});
        for (std::size_t b = a + 1; b < count; ++b) {
            const double shared = mutualInformation(columns[a].values, columns[b].values);
            map.values[a * count + b] = map.values[b * count + a] = shared;
            map.highest = std::max(map.highest, shared);
        }
        std::ranges::copy(std::span(map.values).subspan(a * count, count),
                          std::back_inserter(sheet.rows.emplace_back(1, columns[a].name)));
    }
    findings.add(
        Figure{.id = sheet.id, .title = sheet.title, .x = names, .y = names, .heatMap = map},
        {.section = "Data"});
    findings.add(std::move(sheet), {.section = "Data", .printed = false});
    findings.add(statisticsOf(frame, std::move(columns)),
                 {.section = "Data", .row = 1, .printed = false});
}

}  // namespace digestwin
