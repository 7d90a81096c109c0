#pragma once

#include "learn/forecast/daily_log.h"
#include "studies/forecast/options.h"

namespace digestwin {

/// What bounds the gas of the `target` column, whose unit is `unit`. The ceiling counts all the
/// feed that reaches it, chosen or not; `feeds` are the chosen columns. The notes say what was
/// assumed, or why there is no ceiling.
PlantPhysics physicsOf(const ForecastOptions& options, std::size_t target, const std::string& unit,
                       std::span<const std::size_t> feeds, std::vector<std::string>& notes);

/// For each chosen feed, its library entry in the target's unit, if it has one that can be
/// converted.
std::vector<std::optional<CurveSpans>> curveSpansOf(const ForecastOptions& options,
                                                    std::size_t target, const std::string& unit,
                                                    std::vector<std::string>& notes);

}  // namespace digestwin
