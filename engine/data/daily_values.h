#pragma once

#include "data/plant_log.h"

namespace digestwin {

/// Turns the rows of each column, and of each reactor apart, into days. Adds a flag for each day
/// that the rows cover only in part, and for each fault of a meter.
PlantLog dailyValues(const RawTable& raw, const Mapping& mapping, std::vector<QualityFlag>& flags);

}  // namespace digestwin
