#pragma once

#include "learn/forecast/backtest.h"
#include "studies/forecast/options.h"

namespace digestwin {

/// The days between the target's updates: 1, unless it is regularly new only every four days or
/// more. It is judged on days before the test.
int updateDaysOf(const ForecastOptions& options);

/// The chosen columns, day by day. Throws InputError if the choice makes no sense.
///
/// With `updateDays` over 1, a value that only repeats the last is no measurement, and the horizon
/// is a whole number of updates.
DailyLog dailyLogOf(const ForecastOptions& options, int updateDays, std::vector<std::string>& notes,
                    const Monitor& monitor = {});

/// The rolling folds. Between them they serve every origin from the first of validation on.
struct Split {
    /// No row of these is later than the first origin of the test.
    std::vector<Fold> validation;
    std::vector<Fold> test;
};

/// Throws InputError if any part would be too short to mean anything.
Split splitOf(const ForecastOptions& options, const DailyLog& log, int updateDays);

}  // namespace digestwin
