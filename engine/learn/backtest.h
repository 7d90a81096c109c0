#pragma once

#include <vector>

#include "learn/forecaster.h"

namespace digestwin {

/// The rows to forecast between two refits, in order.
using Fold = std::vector<int>;

/// The rows with an observed target, whose origin knows one from the month before it.
std::vector<int> forecastableRows(const DailyLog& log);

/// Rolling-origin folds over the rows from `from` up to `to`, which is left out.
///
/// A fold lasts a twentieth of the days before it, and at least four weeks. So the work grows in
/// step with the log, and rows that are appended later never move an earlier fold.
std::vector<Fold> rollingFolds(const DailyLog& log, int from, int to);

/// Fits on what was known at the fold's first origin, then forecasts each row from its own origin.
std::vector<double> backtest(Forecaster& forecaster, const DailyLog& log, const Fold& fold,
                             const Monitor& monitor);

}  // namespace digestwin
