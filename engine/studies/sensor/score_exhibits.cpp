// How well each model did, and how the chosen one errs.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/text.h"
#include "studies/sensor/exhibits.h"
#include "studies/training_figures.h"

namespace digestwin {
namespace {

/// Of the folds' scores, which follow the pooled one.
double spreadOf(const std::vector<Metrics>& scores,
                const std::function<double(const Metrics&)>& of) {
    std::vector<double> values;
    for (const Metrics& fold : std::span(scores).subspan(1)) {
        if (!std::isnan(of(fold))) values.push_back(of(fold));
    }
    return deviationOf(values);
}

double mseOf(const Metrics& metrics) {
    return metrics.rmse * metrics.rmse;
}

std::string aboutFolds(const SensorEvidence& evidence, Protocol protocol) {
    const SensorSplits& splits = evidence.benchmark.splits;
    const std::size_t count = splits.tests.at(static_cast<std::size_t>(protocol)).size();
    if (protocol == Protocol::Time)
        return fmt::format("Held out from {}. Folds: {}, each after all that it learns from.",
                           formatDay(splits.testFrom, evidence.frame.calendar), count);
    if (protocol == Protocol::Reactors)
        return fmt::format("Whole reactors are held out. Folds: {}.", count);
    return "Five random folds. This is optimistic: each model has seen the days around those that "
           "test it.";
}

Sheet leaderboardOf(const SensorEvidence& evidence, Protocol protocol) {
    const auto& [models, remarks] = evidence.benchmark.lineup;
    const std::vector<std::pair<Sheet::Heading, std::function<double(const Metrics&)>>> columns{
        {{"r2", "R²"}, &Metrics::r2},
        {{"mse", "MSE"}, mseOf},
        {{"rmse", withUnit("RMSE", evidence.frame.target.unit)}, &Metrics::rmse},
        {{"mae", "MAE"}, &Metrics::mae},
        {{"mape_percent", "MAPE (%)"}, &Metrics::mapePercent}};
    Sheet sheet{fmt::format("leaderboard-{}", wordOf(protocol)),
                titleOf(protocol),
                aboutFolds(evidence, protocol) + " ± is the standard deviation over folds.",
                {{"model", "Model"}}};
    if (protocol == evidence.options.protocol && !remarks.empty())
        sheet.finding += "\n" + joined(remarks, "\n");
    for (const auto& [heading, of] : columns)
        sheet.headings.insert(sheet.headings.end(), {heading, {heading.key + "_sd", "±"}});
    for (std::size_t model = 0; model < models.size(); ++model) {
        const std::vector<Metrics> scores =
            evidence.benchmark.under(protocol)[model].scores(evidence.frame);
        auto& row = sheet.rows.emplace_back(1, models[model].name);
        for (const auto& [heading, of] : columns)
            row.insert(row.end(), {of(scores.front()), spreadOf(scores, of)});
    }
    std::ranges::stable_sort(sheet.rows, {},
                             [](const auto& row) { return std::get<double>(row[3]); });
    return sheet;
}

Sheet tuningOf(const SensorEvidence& evidence) {
    Sheet sheet{
        "tuning",
        "What tuning chose",
        "On three folds within each fold's training rows.",
        {{"model", "Model"}, {"protocol", "Protocol"}, {"fold", "Fold"}, {"setting", "Setting"}}};
    const Benchmark& benchmark = evidence.benchmark;
    for (std::size_t model = 0; model < benchmark.lineup.models.size(); ++model) {
        for (const Protocol protocol : kProtocols) {
            const auto& folds = benchmark.splits.tests.at(static_cast<std::size_t>(protocol));
            for (std::size_t fold = 0; benchmark.lineup.models[model].tuned && fold < folds.size();
                 ++fold)
                sheet.rows.push_back({benchmark.lineup.models[model].name, titleOf(protocol),
                                      folds[fold].name,
                                      benchmark.under(protocol)[model].parts[fold].setting});
        }
    }
    return sheet;
}

/// The mean of the observations in each tenth of the predictions.
Figure calibrationOf(const SensorEvidence& evidence, const std::vector<double>& observed,
                     const std::vector<double>& predicted) {
    std::vector<std::pair<double, double>> pairs;
    for (std::size_t i = 0; i < observed.size(); ++i) pairs.emplace_back(predicted[i], observed[i]);
    std::ranges::stable_sort(pairs, {}, [](const auto& pair) { return pair.first; });
    const std::size_t bins = std::clamp<std::size_t>(pairs.size() / 5, 2, 10);
    Series line{.x = std::vector<double>(bins), .y = std::vector<double>(bins), .reference = true};
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const std::size_t from = pairs.size() * bin / bins;
        const std::span own =
            std::span(pairs).subspan(from, pairs.size() * (bin + 1) / bins - from);
        for (const auto& [x, y] : own) {
            line.x[bin] += x / static_cast<double>(own.size());
            line.y[bin] += y / static_cast<double>(own.size());
        }
    }
    return {.id = "calibration",
            .title = "Calibration",
            .x = evidence.targetAxis("Mean predicted"),
            .y = evidence.targetAxis("Mean observed"),
            .series = {line, {.x = line.x, .y = line.y, .mark = Mark::Points}},
            .guides = {{Guide::Kind::Diagonal}}};
}

Figure learningCurveOf(const SensorEvidence& evidence) {
    Series training{.name = "Training"};
    Series test{.name = "Held out", .colour = 1};
    for (const auto& [rows, trainingRmse, testRmse] : evidence.benchmark.learningCurve) {
        training.x.push_back(static_cast<double>(rows));
        training.y.push_back(trainingRmse);
        test.y.push_back(testRmse);
    }
    test.x = training.x;
    return {.id = "learning-curve",
            .title = "Learning curve",
            .x = {"Training rows"},
            .y = {.label = "RMSE", .unit = evidence.frame.target.unit, .fromZero = true},
            .series = {training, test}};
}

Sheet regimesOf(const SensorEvidence& evidence) {
    constexpr std::array kLevels{0.5, 0.75, 0.9, 0.95};
    const SensorFrame& frame = evidence.frame;
    Sheet sheet{
        "regimes",
        "Errors by regime",
        fmt::format(
            "Overload is an observed value above {}. The quantiles are of the absolute error.",
            formatQuantity(evidence.overload, frame.target.unit)),
        {{"regime", "Regime"},
         {"rows", "Rows"},
         {"mse", "MSE"},
         {"rmse", withUnit("RMSE", frame.target.unit)},
         {"rmse_sd", "±"}}};
    for (const double level : kLevels)
        sheet.headings.push_back(
            {fmt::format("q{:.0f}", 100 * level), fmt::format("{:.0f} %", 100 * level)});
    for (const bool overloaded : {false, true}) {
        Trial own;
        std::vector<double> sizes;
        for (const Trial::Part& part : evidence.trial().parts) {
            Trial::Part& kept = own.parts.emplace_back();
            for (std::size_t i = 0; i < part.places.size(); ++i) {
                const double observed = frame.rows[part.places[i]].target;
                if (std::isnan(observed) || (observed > evidence.overload) != overloaded) continue;
                kept.places.push_back(part.places[i]);
                kept.estimates.push_back(part.estimates[i]);
                sizes.push_back(std::abs(observed - part.estimates[i].value));
            }
        }
        const std::vector<Metrics> scores = own.scores(frame);
        sheet.rows.push_back({overloaded ? "Overload" : "Stable", static_cast<double>(sizes.size()),
                              mseOf(scores.front()), scores.front().rmse,
                              spreadOf(scores, &Metrics::rmse)});
        for (const double level : kLevels) sheet.rows.back().emplace_back(quantileOf(sizes, level));
    }
    return sheet;
}

}  // namespace

void addLeaderboards(Findings& findings, const SensorEvidence& evidence) {
    const Benchmark& benchmark = evidence.benchmark;
    Figure bars{
        .id = "protocols", .title = "Error under each protocol", .y = evidence.targetAxis("RMSE")};
    Sheet beside{"protocols",
                 "R² side by side",
                 "Shuffled folds can flatter a model.",
                 {{"model", "Model"}}};
    for (const SensorModel& model : benchmark.lineup.models) {
        bars.categories.push_back(model.name);
        beside.rows.push_back({model.name});
    }
    findings.add(leaderboardOf(evidence, evidence.options.protocol), {.section = "Leaderboard"});
    for (const Protocol protocol : kProtocols) {
        if (benchmark.under(protocol).front().parts.empty()) continue;
        if (protocol != evidence.options.protocol)
            findings.add(leaderboardOf(evidence, protocol),
                         {.section = "Leaderboard", .alternative = true});
        beside.headings.push_back({fmt::format("r2_{}", wordOf(protocol)), titleOf(protocol)});
        Series& series = bars.series.emplace_back(Series{
            .name = titleOf(protocol), .mark = Mark::Bars, .colour = static_cast<int>(protocol)});
        for (std::size_t model = 0; model < beside.rows.size(); ++model) {
            const std::vector<Metrics> scores =
                benchmark.under(protocol)[model].scores(evidence.frame);
            beside.rows[model].emplace_back(scores.front().r2);
            series.y.push_back(scores.front().rmse);
            series.spread.push_back(spreadOf(scores, &Metrics::rmse));
        }
    }
    if (Sheet tuning = tuningOf(evidence); !tuning.rows.empty())
        findings.add(std::move(tuning),
                     {.section = "Leaderboard", .alternative = true, .printed = false});
    findings.add(std::move(bars), {.section = "Protocols"});
    findings.add(std::move(beside), {.section = "Protocols", .printed = false});
}

void addErrors(Findings& findings, const SensorEvidence& evidence) {
    const std::vector<double> observed = findings.sheet("predictions").numbers("observed");
    const std::vector<double> predicted = findings.sheet("predictions").numbers("predicted");
    const Axis target = evidence.targetAxis(evidence.frame.label);
    findings.add(parityFigure(observed, predicted, target), {.section = "Errors"});
    findings.add(calibrationOf(evidence, observed, predicted), {.section = "Errors"});
    findings.add(histogramFigure(observed, predicted, target.unit), {.section = "Errors"});
    findings.add(learningCurveOf(evidence), {.section = "Errors", .row = 1});
    findings.add(regimesOf(evidence), {.section = "Errors", .row = 1, .width = 2});
}

}  // namespace digestwin
