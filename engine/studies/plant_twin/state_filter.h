#pragma once

#include "core/monitor.h"
#include "studies/explore/fan.h"
#include "studies/plant_twin/plant_record.h"

namespace digestwin {

/// One guess at the plant. What its log cannot show is in three factors that drift.
struct TwinMember {
    enum : std::uint8_t { Strength, Buffer, Activity };

    /// Lets the factors drift by a day, and applies them. `scatter` is that of a day's strength.
    DayInput disturbed(DayInput input, double drift, double scatter);

    std::vector<double> states;  ///< As DaySolver orders them.
    std::array<double, 3> logFactors{};
    RandomStream random;
};

struct FilterPlan {
    int members = 100;
    int days = 180;       ///< At the end of the record.
    double drift = 0.02;  ///< A day's standard deviation of each factor's logarithm.
    Seed seed = kDefaultSeed;
};

struct CaughtUp {
    int firstDay = 0;  ///< Of the record, from which each Fan runs.
    double drift = 0;
    double feedScatter = 0;
    std::vector<std::vector<double>> replayed;  ///< As `replay` gives them, without the filter.
    std::vector<std::vector<double>> replayedStates;  ///< For each state, from `firstDay`.
    std::vector<Fan> readings;                        ///< For each measured column.
    std::vector<Fan> states;
    std::array<Fan, 3> factors;
    std::vector<TwinMember> members;  ///< At the end of the last day.
};

/// A serial ensemble square-root Kalman filter on the logarithms of the states, so that they stay
/// positive. Throws InputError if the twin stalls.
CaughtUp filterStates(const Scenario& scenario, const PlantRecord& record, const FilterPlan& plan,
                      const Monitor& monitor = {});

}  // namespace digestwin
