#pragma once

#include "studies/forecast/options.h"
#include "studies/forecast/tournament.h"
#include "studies/training_result.h"

namespace digestwin {

/// Backtests the models over rolling folds, chooses one on the days before the test, and scores
/// them all on the test days. The chosen one is then fitted on the whole log, for FittedForecast.
TrainingResult trainForecast(const ForecastOptions& options, const Monitor& monitor = {});

}  // namespace digestwin
