#include "studies/plant_twin/twin_studies.h"

#include "core/text.h"
#include "studies/manifest.h"
#include "studies/plant_twin/exhibits.h"

namespace digestwin {

Study twinStudy(std::string_view name, TwinOptions options) {
    auto* run = replayLog;
    if (name == kCalibrationStudy) run = calibrateTwin;
    if (name == kCatchUpStudy) run = catchUp;
    const auto shared = std::make_shared<const TwinOptions>(std::move(options));
    return {.work = [run, shared](const Monitor& monitor) { return run(*shared, monitor); },
            .log = {shared, &shared->log},
            .scenario = shared->scenario};
}

Study twinStudyOf(const QJsonObject& manifest, InputFile log) {
    return twinStudy(textOf(manifest["study"]),
                     twinOptionsOf(manifest["options"], std::move(log),
                                   twinFromToml(textOf(manifest["data"]["scenario_toml"]))));
}

Findings replayLog(const TwinOptions& options, const Monitor& monitor) {
    const TiedTwin twin = tie(options);
    const PlantRecord& record = twin.record;
    monitor.report("Replaying", 0);
    const std::vector<std::vector<double>> replayed = replay(twin.scenario, record, monitor);
    Findings findings = beginFindings(kReplayStudy, "Replay of", options, twin);
    tabulate(findings, record, replayed);

    const DaySpan all{0, record.days()};
    Sheet errors{.id = "errors",
                 .title = "Errors",
                 .finding =
                     "The twin sees no measurement. Persistence is the sample before, so it sees "
                     "them all.",
                 .headings = {{"column", "Column"},
                              {"unit", "Unit"},
                              {"samples", "Samples"},
                              {"bias", "Twin's excess"},
                              {"rmse", "RMSE"},
                              {"persistence_rmse", "Persistence's"},
                              {"r2", "R²"}}};
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < replayed.size(); ++i) {
        const Measured& measured = record.measured[i];
        figures.push_back(measuredFigure(record, i, all));
        figures.back().series.push_back(lineOverDays("Twin", findings.table.days, replayed[i], 1));
        const Errors own(record, i, replayed[i], all);
        errors.rows.push_back({measured.name, typesetUnit(measured.unit),
                               static_cast<double>(own.metrics.count), own.bias, own.metrics.rmse,
                               Errors(record, i, persistenceOf(measured), all).metrics.rmse,
                               own.metrics.r2});
    }
    const Measured& first = record.measured.front();
    const Errors own(record, 0, replayed.front(), all);
    findings.headline = fmt::format("RMSE {}", formatQuantity(own.metrics.rmse, first.unit));
    findings.decision =
        own.metrics.count == 0
            ? fmt::format("{} has no sample on a day that is scored.", inQuotes(first.name))
            : fmt::format(
                  "On {} samples of {}, the twin is {} too {} on average, with an RMSE of {}.",
                  own.metrics.count, inQuotes(first.name),
                  formatQuantity(std::abs(own.bias), first.unit, 3), own.bias > 0 ? "high" : "low",
                  formatQuantity(own.metrics.rmse, first.unit, 3));
    addOverlays(findings, std::move(figures), "Replay");
    findings.add(std::move(errors), {.section = "Errors"});
    addInputs(findings, record, "Replay");
    return findings;
}

}  // namespace digestwin
