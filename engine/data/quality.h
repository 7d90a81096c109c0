#pragma once

#include "data/plant_log.h"

namespace digestwin {

/// The values of a column, less those that are impossible or stand for no sample.
std::vector<double> possibleValues(const Column& column, Role role);

/// Gaps, impossible values, zeros in a concentration, stuck readings, suspected meter faults and
/// outliers in the measured columns, as docs/data.md defines them. With `earlier`, in order of day.
std::vector<QualityFlag> qualityFlags(const PlantLog& log, std::vector<QualityFlag> earlier = {},
                                      const Monitor& monitor = {});

}  // namespace digestwin
