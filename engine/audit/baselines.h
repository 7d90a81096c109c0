#pragma once

#include "audit/warning.h"

// Checks against a plant's own recent past. A series has a value for each of `days`, which is
// missing where there was no sample.
namespace digestwin {

/// Where VFA/ALK is over twice its own median of the previous 60 days. On a plant that always
/// runs far below or above the fixed thresholds, this is the warning that carries news.
std::vector<Episode> departureEpisodes(const std::string& place, std::span<const int> days,
                                       std::span<const double> vfaOverAlkalinity);

/// The median gas per load of the last week, in % of that of the 60 days before it. As gas
/// lags, the load is a mean over about three days. Days without one do not count.
std::vector<double> yieldPercentOfBaseline(std::span<const int> days, std::span<const double> gas,
                                           std::span<const double> load);

std::vector<Episode> yieldEpisodes(const std::string& place, std::span<const int> days,
                                   std::span<const double> percentOfBaseline, double drop);

}  // namespace digestwin
