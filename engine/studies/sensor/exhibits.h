#pragma once

#include "studies/findings.h"
#include "studies/sensor/alarms.h"
#include "studies/sensor/benchmark.h"

// Each adds a section or two to the findings of a soft sensor.
namespace digestwin {

struct SensorEvidence {
    const SensorOptions& options;
    const SensorFrame& frame;
    const Benchmark& benchmark;
    double overload = 0;

    [[nodiscard]] const SensorModel& model() const {
        return benchmark.lineup.models[benchmark.chosen];
    }

    /// Of the chosen model, under the options' protocol.
    [[nodiscard]] const Trial& trial() const {
        return benchmark.under(options.protocol)[benchmark.chosen];
    }

    [[nodiscard]] Axis targetAxis(const std::string& label) const {
        return {label, frame.target.unit};
    }
};

/// Also the first sheet, of the predictions, which is the study's main table.
void addEstimates(Findings& findings, const SensorEvidence& evidence);
void addAlarms(Findings& findings, const SensorEvidence& evidence);

void addLeaderboards(Findings& findings, const SensorEvidence& evidence);
void addErrors(Findings& findings, const SensorEvidence& evidence);

void addExplanation(Findings& findings, const SensorEvidence& evidence);
void addStatistics(Findings& findings, const SensorEvidence& evidence);

}  // namespace digestwin
