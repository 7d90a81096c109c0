#pragma once

#include "learn/forecast/forecaster.h"

// Plants drift, so the features of a forecast are departures from recent levels, and never the
// levels themselves. docs/forecasts.md lists them.
namespace digestwin {

/// Appends the features of the forecast `lead` days after the view's origin.
void appendFeatures(const LogView& view, int lead, std::vector<double>& values);

/// For each feature, a number that it shares with the others from the same source.
std::vector<int> featureGroups(const LogView& view);

/// Each feature at the horizon as a reader sees it. Those that show one thing share a name.
std::vector<Contribution> describeFeatures(const LogView& view);

}  // namespace digestwin
