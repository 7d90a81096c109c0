#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/table.h"
#include "learn/forecast/gompertz_plant.h"

namespace digestwin {

/// How far back an exponential mean looks.
enum class Memory : std::uint8_t { Days, Week, Month };

inline constexpr std::array kMemoryDays{2, 7, 30};

/// A column with a value, or kMissing, for every day, and its summaries up to each of those days.
struct Track : Column {
    Track() = default;
    explicit Track(Column column);

    std::vector<int> lastKnown;  ///< The last row that has a value, or -1.
    std::array<std::vector<double>, kMemoryDays.size()> means;
};

/// What bounds the gas. A track without values stands for something that the log lacks.
struct PlantPhysics {
    Track potential;  ///< The most gas that each day's load can give, in the target's unit.
    std::vector<Track> potentialPerFeed;  ///< Of one unit of each feed.
    Track retentionDays;
    double usualRetentionDays = 30;  ///< Where the log gives none.
    Track vfaOverAlkalinity;         ///< The worst of the digesters.
    double warningRatio = 0;

    // Empty unless the twin needs them.
    Track celsius;               ///< Of the tanks.
    std::vector<Track> samples;  ///< Each feed's COD or VS.
};

/// What the feed-response filter made of each origin.
struct FeedResponse {
    std::vector<double> paths;  ///< For each origin, each day up to the horizon.
    std::vector<double>
        shares;  ///< For each origin, what each feed adds at the horizon to its mean.
};

/// A forecasting problem, with a row for every day from `firstDay`.
struct DailyLog {
    int firstDay = 0;
    Track target;
    std::vector<Track> feeds;
    std::vector<Track> inputs;
    int horizon = 1;
    bool feedPlanKnown = false;
    PlantPhysics physics;
    FeedResponse response;
    GompertzRoll gompertz;  ///< Empty unless a model needs it.

    /// Other reactors to learn from, with the same days and columns.
    std::vector<DailyLog> siblings;
    int reactor = 0;  ///< The siblings count from 1.
    int reactorCount = 1;

    [[nodiscard]] int rows() const { return static_cast<int>(target.values.size()); }
};

}  // namespace digestwin
