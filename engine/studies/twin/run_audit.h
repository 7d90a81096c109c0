#pragma once

#include "studies/simulation.h"

namespace digestwin {

/// The warning rows and the Stable periods of a run. With rows within the day, each day counts by
/// its worst.
std::vector<Episode> auditRun(const SimulationResult& result, const Diagnosis& diagnosis);

}  // namespace digestwin
