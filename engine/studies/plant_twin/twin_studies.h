#pragma once

#include "studies/findings.h"
#include "studies/plant_twin/twin_options.h"

namespace digestwin {

inline constexpr const char* kReplayStudy = "replay";
inline constexpr const char* kCalibrationStudy = "calibrate";
inline constexpr const char* kCatchUpStudy = "catch-up";
inline constexpr std::array kTwinStudies{kReplayStudy, kCalibrationStudy, kCatchUpStudy};

/// One of kTwinStudies.
Study twinStudy(std::string_view name, TwinOptions options);

/// The same from a manifest, for the log of its `data`.
Study twinStudyOf(const QJsonObject& manifest, InputFile log);

/// The twin beside the log's measurements.
Findings replayLog(const TwinOptions& options, const Monitor& monitor = {});

/// Its `scenario` is the calibrated twin, on the plant's recent feed.
Findings calibrateTwin(const TwinOptions& options, const Monitor& monitor = {});

/// The hidden states on the log's last day, and each what-if from there beside no change.
Findings catchUp(const TwinOptions& options, const Monitor& monitor = {});

}  // namespace digestwin
