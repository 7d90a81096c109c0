#pragma once

#include "studies/findings.h"
#include "studies/sensor/options.h"

namespace digestwin {

/// Compares the models under each protocol, chooses a sensor on the days before the test, and fits
/// it to all days for use.
Study softSensorStudy(const SensorOptions& options);

}  // namespace digestwin
