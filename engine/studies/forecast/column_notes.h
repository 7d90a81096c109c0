#pragma once

#include "core/table.h"

// What a user should know of a daily column, whose first row is `firstDay`, before trusting a
// forecast that is made from it.
namespace digestwin {

/// Says so if it mostly repeats, or only ever rises, as a running meter does.
void noteOddTarget(const Column& target, std::vector<std::string>& notes);

/// Names its first amount that looks mistyped, and says so if its blanks look like zeros.
void noteOddFeed(const Column& feed, const Column& target, int firstDay, Calendar calendar,
                 std::vector<std::string>& notes);

/// Only whether it is blank at the end of the log. noteOddFeed includes this.
void noteSilentFeed(const Column& feed, const Column& target, std::vector<std::string>& notes);

/// What nine in ten of a feed's amounts above zero stay below. Missing if there are none.
double usualHighOf(std::vector<double> amounts);

/// An amount that is this many times the usual high is more likely a slip than a meal.
inline constexpr double kWildFeedFactor = 5;

}  // namespace digestwin
