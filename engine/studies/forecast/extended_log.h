#pragma once

#include "studies/forecast/options.h"

// What comes after the log that a model learnt from. Each of these changes `options.log`.
namespace digestwin {

/// Takes in the rows of a newer log. Throws InputError if it lacks the target or a feed, or has
/// other units or another kind of day.
void appendRows(ForecastOptions& options, const PlantLog& newer, std::vector<std::string>& notes);

/// The last day that has gas.
int lastGasDay(const ForecastOptions& options);

/// Ends the log `days` after its last gas, and fills in the feed of those days if the model takes
/// a plan: as OutlookOptions::plan says. Returns that feed.
Table planAhead(ForecastOptions& options, int days, const Table& plan,
                std::vector<std::string>& notes);

}  // namespace digestwin
