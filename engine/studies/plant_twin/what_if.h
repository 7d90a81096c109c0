#pragma once

#include "audit/warning.h"
#include "studies/plant_twin/state_filter.h"

namespace digestwin {

/// A change from the day after the log ends. The feed is otherwise as in the last four weeks.
struct WhatIf {
    static constexpr const char* kAsNow = "As now";

    /// Reads changes that are parted by ";". `load=+30%` is more of every feed, `COLUMN=-50%` less
    /// of one, `strength=+10%` a stronger feed, and `KEY=VALUE` sets a parameter. An empty text
    /// changes nothing. Throws InputError for anything else.
    WhatIf(const std::string& text, Scenario twin, const PlantRecord& record);

    std::string name;
    Scenario scenario;
    std::vector<double> amounts;  ///< Multiplies each feed.
    double strength = 1;
    bool ownTemperature = false;  ///< The scenario's, and not the log's.
};

/// The days after the log, from the first of them.
struct Branch {
    std::string name;
    std::vector<Fan> readings;  ///< For each measured column.
    Fan vfaOverAlkalinity;      ///< Of the worst tank.

    // The share of the members in which some tank has been at least there by each day.
    std::vector<double> warningChance;
    std::vector<double> criticalChance;
    std::string cause;  ///< The check that most often warns first. Empty if none does.
};

/// Every branch of one CaughtUp has the same draws, so that they differ by their changes alone.
Branch branchFrom(const CaughtUp& today, const WhatIf& whatIf, const PlantRecord& record, int days,
                  const Monitor& monitor = {});

}  // namespace digestwin
