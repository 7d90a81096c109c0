#pragma once

#include "core/monitor.h"
#include "process/steady.h"

namespace digestwin {

/// Where a plant's steady state changes, as one of flow and strength moves from the plant's own.
/// Each is missing if nothing changes within a factor of a thousand, or the parameter's range.
struct Margins {
    SteadyState now;

    /// The highest at which it works. If it does not work now, they are below its own.
    double mostFlowM3PerDay = kMissing;
    double mostStrength = kMissing;

    double leastStrength = kMissing;         ///< A weaker feed cannot keep up with the dilution.
    double mostSafeFlowM3PerDay = kMissing;  ///< The highest at which it recovers from any upset.
};

Margins marginsOf(const SteadyPlant& plant, const Monitor& monitor = {});

/// The flow up to `mostM3PerDay` that gives the most methane, at the plant's own strength.
double bestFlowOf(const SteadyPlant& plant, double mostM3PerDay, const Monitor& monitor = {});

}  // namespace digestwin
