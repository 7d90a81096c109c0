#pragma once

#include "studies/simulation.h"
#include "studies/training_result.h"

// The lessons' surrogate. It is small enough to follow a slider, and unlike the studies of the
// Train page, it can be made to break the rules of evidence.
namespace digestwin {

const ParameterTable& learnerParameters();

/// XGBoost on a run's feed and metered methane, scored and explained on a fifth of the days. Throws
/// InputError if the run is too short, or its methane does not vary.
TrainingResult trainLearner(const SimulationResult& simulated, const ParameterSet& settings,
                            const Monitor& monitor = {});

}  // namespace digestwin
