#pragma once

#include "audit/warning.h"
#include "core/conventions.h"

// VFA/ALK is mg/L as acetic acid over mg/L as CaCO3. A series has a value for each of
// `days`, which is missing where there was no sample.
namespace digestwin {

Severity stabilityOf(double vfaOverAlkalinity, const StabilityLimits& limits);

/// The Stable periods too. Samples up to a week apart belong to one episode.
std::vector<Episode> stabilityEpisodes(const std::string& place, std::span<const int> days,
                                       std::span<const double> vfaOverAlkalinity,
                                       const StabilityLimits& limits);

/// Of episodes of any kind, in order of day, the last of stabilityEpisodes for each place.
std::vector<Episode> latestStability(const std::vector<Episode>& episodes);

/// The worst of those, which is the state of the plant. None if there are none.
std::optional<Severity> plantStability(const std::vector<Episode>& episodes);

}  // namespace digestwin
