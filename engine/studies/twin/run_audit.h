#pragma once

#include "studies/simulation.h"

namespace digestwin {

/// The warning rows and the Stable periods of a run. With rows within the day, each day counts by
/// its worst.
std::vector<Episode> auditRun(const SimulationResult& result, const Diagnosis& diagnosis);

/// What a user may have got wrong: events that do nothing, and settings that no model can bear.
std::vector<std::string> cautionsOf(const SimulationResult& result);

}  // namespace digestwin
