#pragma once

#include "core/error.h"
#include "studies/simulation.h"

namespace digestwin {

/// For work that needs every day of a run. Throws Cancelled, or InputError if the run stalls.
inline SimulationResult simulateWhole(const Scenario& scenario, const Monitor& monitor) {
    SimulationResult result = simulate(scenario, {}, monitor);
    monitor.throwIfCancelled();
    if (result.outcome == Outcome::Stalled) throw InputError("{}", result.notes.back());
    return result;
}

}  // namespace digestwin
