#pragma once

#include "studies/forecast_options.h"
#include "studies/training_result.h"

namespace digestwin {

/// Persistence comes first.
std::vector<std::string> forecastModels();

/// Backtests every model over rolling folds, chooses one on the days before the test, and scores
/// them all on the test days.
TrainingResult trainForecast(const ForecastOptions& options, const Monitor& monitor = {});

}  // namespace digestwin
