#pragma once

#include "audit/warning.h"

namespace digestwin {

/// What one tank took in and gave, with a value for each day from day 1.
struct MethaneAccount {
    std::span<const double> methaneNl;
    std::span<const double> codInG;
    std::span<const double> codGainG;  ///< The rise of the COD that the tank holds.
    std::span<const double> dilutionPerDay;
    double startCodG = 0;
};

/// Where a tank makes more methane than its COD can hold, at 0.350 NL/g.
///
/// A day's ceiling is from the largest daily load of the trailing retention time, since gas keeps
/// coming without feed, plus what the tank drew from its own store that day. The cumulative
/// ceiling is from all the load so far and the COD at the start.
std::vector<Episode> ceilingEpisodes(const std::string& place, const MethaneAccount& account);

}  // namespace digestwin
