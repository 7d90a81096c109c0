#pragma once

#include "core/figure.h"
#include "studies/simulation.h"

// The growth rates of the two-step and the buffered model, as their own `react` gives them.
namespace digestwin {

enum class RateLaw : std::uint8_t {
    Monod,   ///< Of the acidogens, on substrate.
    Haldane  ///< Of the methanogens, on VFA.
};

bool hasRateCurves(const Model& model);

/// In 1/d, at the end of a day.
double growthRateOf(const SimulationResult& result, RateLaw law, std::size_t tank, int day);

/// The rate against its substrate, up to the most that the feed can give, with each tank's point
/// and the dilution rate. The curve leaves out pH and ammonia, so a tank that they slow lies below
/// it. The curve of `before`, if given, stands faintly beside it.
Figure rateFigure(const SimulationResult& result, RateLaw law, int day,
                  const SimulationResult* before = nullptr);

}  // namespace digestwin
