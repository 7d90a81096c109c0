#pragma once

#include <span>
#include <vector>

#include "core/monitor.h"
#include "process/forcing.h"

namespace digestwin {

struct SolverOptions {
    double relativeTolerance = 1e-6;
    /// A day that needs more explicit steps than this is solved implicitly. An implicit step costs
    /// about thirty explicit ones, and a stiff day takes some tens of them.
    int mostExplicitSteps = 1000;
};

/// The states and meters of every tank at the end of every day, from day 0.
struct Trajectory {
    std::size_t tanks = 0;
    std::size_t variables = 0;
    std::vector<double> values;
    int days = 0;  ///< Fewer than the scenario's, unless the outcome is Completed.
    int implicitDays = 0;
    bool settled = true;  ///< False if a steady start was asked for, and none was reached.
    Outcome outcome = Outcome::Completed;

    [[nodiscard]] std::span<const double> at(int day, std::size_t tank) const {
        return std::span(values).subspan((day * tanks + tank) * variables, variables);
    }
};

/// Never steps across the end of a day, where the feed and the parameters may change.
Trajectory integrate(const Scenario& scenario, const Forcing& forcing,
                     const SolverOptions& options = {}, const Monitor& monitor = {});

}  // namespace digestwin
