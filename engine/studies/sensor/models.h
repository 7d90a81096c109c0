#pragma once

#include "learn/regressor.h"
#include "studies/sensor/frame.h"

namespace digestwin {

/// A kind of sensor.
struct SensorModel {
    using Maker = std::function<std::unique_ptr<Regressor>(const RandomStream&)>;

    std::string name;
    bool readsHistory = false;  ///< Otherwise it reads the inputs alone.
    bool extrapolates = false;  ///< It can be trusted beyond the range that it learnt from.
    bool tuned = false;
    Maker make;
};

inline constexpr const char* kLastValueModel = "persistence";
inline constexpr const char* kAnchoredModel = "anchored";

std::vector<std::string> sensorModelNames();

/// The models of a study, with the quickest first.
struct Lineup {
    std::vector<SensorModel> models;
    std::vector<std::string> remarks;  ///< On those that are absent, and the notices of the others.

    /// Throws InputError if the options name a model that cannot run.
    Lineup(const SensorOptions& options, const SensorFrame& frame, const Monitor& monitor);
};

/// What tuning chose, in words. Empty for a regressor that is not tuned.
std::string settingOf(const Regressor& regressor);

}  // namespace digestwin
