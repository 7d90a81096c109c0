#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/calendar.h"

namespace digestwin {

enum class Severity : std::uint8_t { Stable, Warning, Critical };

std::string_view nameOf(Severity severity);

/// What a check found on one day.
struct Finding {
    int day = 0;
    Severity severity = Severity::Stable;
    double value = 0;
    double threshold = 0;
    double badness = 0;  ///< Orders the days of an episode.
};

/// One row of the warnings: the days in a row on which a check gave the same answer in one place.
struct Episode {
    enum class Kind : std::uint8_t { Stability, Departure, Washout, Ceiling, Ph, Ammonia, Yield };

    Kind kind = Kind::Stability;
    std::string place;
    std::string check;
    std::string unit;
    std::string thresholdName;  ///< As in "ceiling" or "Warning from".
    std::optional<double> criticalThreshold;
    int firstDay = 0;
    int lastDay = 0;
    Finding worst;
    std::string limitedBy;  ///< In a simulation, what most held back growth.

    [[nodiscard]] bool stable() const { return worst.severity == Severity::Stable; }

    /// The headings of `cells`.
    static constexpr std::array kHeadings{"State", "Where",       "Check",     "From",
                                          "To",    "Worst value", "Threshold", "Growth limited by"};

    [[nodiscard]] std::vector<std::string> cells(Calendar calendar) const;
};

/// Joins findings, in order of day, into copies of `heading`. An episode ends where the days are
/// more than `longestGap` apart, or change between Stable and not. Warning and Critical days join,
/// so that a ratio that hovers about a threshold gives one row.
std::vector<Episode> joinEpisodes(const Episode& heading, std::span<const Finding> findings,
                                  int longestGap = 1);

/// Samples up to a week apart belong to one episode.
inline constexpr int kLongestSampleGap = 7;

/// The same for samples, without the Stable periods.
std::vector<Episode> joinWarnings(const Episode& heading, std::span<const Finding> findings,
                                  int longestGap = kLongestSampleGap);

/// Adds `more` to `episodes`, keeping them in order of their first day.
void mergeEpisodes(std::vector<Episode>& episodes, const std::vector<Episode>& more);

}  // namespace digestwin
