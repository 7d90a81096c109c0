#pragma once

#include "studies/forecast/tournament.h"
#include "studies/training_result.h"

namespace digestwin {

/// Adds the `epochs` of the tournament's networks, and the checkpoint of its last LSTM.
void recordNetworks(const Tournament& tournament, TrainingResult& result);

// Each of these fits its networks twice for each seed: before validation, and before the test.
// They add a sheet and their epochs to what recordNetworks added.

/// The LSTM with windows of 3, 7, 14 and 28 days. Keeps every checkpoint.
void studyWindows(const Tournament& tournament, TrainingResult& result, const Monitor& monitor);

/// The physics-guided network with none, each and all of its loss terms, beside its baseline.
void studyAblation(const Tournament& tournament, TrainingResult& result, const Monitor& monitor);

}  // namespace digestwin
