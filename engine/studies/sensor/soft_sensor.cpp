#include "studies/sensor/soft_sensor.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/qt_text.h"
#include "core/text.h"
#include "studies/manifest.h"
#include "studies/sensor/exhibits.h"
#include "studies/sensor/fitted_sensor.h"

namespace digestwin {
namespace {

QJsonObject toJson(const Metrics& metrics) {
    return {{"r2", metrics.r2},
            {"rmse", metrics.rmse},
            {"mae", metrics.mae},
            {"mape_percent", metrics.mapePercent}};
}

double coveragePercentOf(const Sheet& predictions) {
    const std::vector<double> observed = predictions.numbers("observed");
    const std::vector<double> lower = predictions.numbers("lower");
    const std::vector<double> upper = predictions.numbers("upper");
    std::vector<double> hits;
    for (std::size_t i = 0; i < observed.size(); ++i) {
        if (!std::isnan(upper[i]))
            hits.push_back(Interval{lower[i], upper[i]}.covers(observed[i]) ? 100 : 0);
    }
    return meanOf(hits);
}

std::string choiceOf(const SensorEvidence& evidence) {
    const SensorModel& model = evidence.model();
    const std::string caution =
        model.extrapolates ? "" : " It cannot be trusted beyond the range that it learnt from.";
    if (!evidence.options.model.empty())
        return fmt::format("The sensor is {}, as asked.{}", model.name, caution);
    if (model.name == kLastValueModel)
        return "The anchored sensor did not beat the last laboratory value before the test, so no "
               "model is promoted.";
    if (model.readsHistory)
        return "The sensor is anchored, which beat the last laboratory value before the test.";
    return fmt::format("The sensor is {}, the best before the test{}.{}", model.name,
                       model.extrapolates ? " of those that can extrapolate" : "", caution);
}

void decide(Findings& findings, const SensorEvidence& evidence) {
    const auto& [options, frame, benchmark, overload] = evidence;
    const std::vector<Trial>& trials = benchmark.under(options.protocol);
    const auto pooled = [&](const Trial& trial) { return trial.scores(evidence.frame).front(); };
    const Metrics own = pooled(evidence.trial());
    const double coverage = coveragePercentOf(findings.sheet("predictions"));
    const std::string rmse = formatQuantity(own.rmse, frame.target.unit);
    findings.headline = fmt::format("{}: RMSE {}", evidence.model().name, rmse);
    findings.decision = fmt::format(
        "{} {} its RMSE is {} and R² {}", choiceOf(evidence),
        std::array{"In later time", "On other reactors", "On shuffled folds, which flatter it,"}.at(
            static_cast<std::size_t>(options.protocol)),
        rmse, formatNumber(own.r2, 3));
    findings.facts = {{"target", toQString(frame.target.name)},
                      {"model", toQString(evidence.model().name)},
                      {"protocol", toQString(wordOf(options.protocol))},
                      {"test_from", dayToJson(benchmark.splits.testFrom, frame.calendar)},
                      {"test_days", static_cast<qint64>(own.count)},
                      {"metrics", toJson(own)},
                      {"coverage_percent", coverage},
                      {"overload", overload}};
    if (frame.timed && benchmark.chosen > 0) {
        const Metrics last = pooled(trials.front());
        const double skill = skillPercent(own.rmse, last.rmse);
        findings.headline += "; persistence " + formatNumber(last.rmse);
        findings.decision += fmt::format(", against {} for a laboratory value {} days old{}",
                                         formatNumber(last.rmse), options.labAge(),
                                         skill > 0 ? fmt::format(": {:.0f} % better", skill)
                                                   : ". That is no better, so do not rely on it");
    }
    if (frame.timed) findings.facts["persistence"] = toJson(pooled(trials.front()));
    findings.decision +=
        std::isnan(coverage) ? "." : fmt::format(". Its 90 % interval held {:.0f} %.", coverage);

    Sheet validation{
        "validation",
        "Before the test",
        "These folds chose the sensor. Each model's worst twentieth of rows is left out.",
        {{"model", "Model"}, {"rmse", withUnit("RMSE", frame.target.unit)}}};
    for (std::size_t model = 0; model < trials.size(); ++model) {
        if (!benchmark.validation[model].parts.empty())
            validation.rows.push_back({benchmark.lineup.models[model].name,
                                       benchmark.validation[model].trimmedRmse(frame)});
    }
    if (!options.model.empty()) validation.finding.clear();
    findings.add(std::move(validation), {.section = "Protocols", .alternative = true});
}

QJsonArray foldsOf(const std::vector<SensorFold>& folds) {
    QJsonArray names;
    for (const SensorFold& fold : folds) names.append(toQString(fold.name));
    return names;
}

Findings run(const SensorOptions& options, const Monitor& monitor) {
    Findings findings =
        Findings::begin(SensorOptions::kStudy, toJson(options), options.log.get(), nullptr);
    const SensorFrame frame(options, findings.notes);
    const Benchmark benchmark(options, frame, monitor);
    const SensorSplits& splits = benchmark.splits;
    const SensorEvidence evidence{options, frame, benchmark,
                                  options.settings["overload"] > 0
                                      ? options.settings["overload"]
                                      : quantileOf(frame.targetsOf(splits.before), 0.75)};
    findings.title =
        fmt::format("Soft sensor for {}, from {}", frame.target.name, joined(options.inputs));
    findings.unit = frame.target.unit;
    std::ignore = frame.teaching(frame.where([](auto&) { return true; }), &findings.notes);
    findings.manifest["split"] = QJsonObject{{"validation", foldsOf(splits.validation)},
                                             {"time", foldsOf(splits.tests[0])},
                                             {"reactors", foldsOf(splits.tests[1])}};
    addEstimates(findings, evidence);
    addLeaderboards(findings, evidence);
    decide(findings, evidence);
    addErrors(findings, evidence);
    addExplanation(findings, evidence);
    addAlarms(findings, evidence);
    monitor.report("Mutual information", 1);
    addStatistics(findings, evidence);
    findings.model = FittedSensor::stored(*benchmark.sensor, benchmark.band, evidence.overload);
    return findings;
}

}  // namespace

Study softSensorStudy(const SensorOptions& options) {
    return {.work = std::bind_front(run, options), .log = options.log};
}

}  // namespace digestwin
