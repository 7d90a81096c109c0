#pragma once

#include <span>
#include <vector>

#include "core/monitor.h"
#include "process/forcing.h"

namespace digestwin {

struct SolverOptions {
    double relativeTolerance = 1e-6;
    /// A span that needs more explicit steps than this is solved implicitly. An implicit step costs
    /// about thirty explicit ones, and a stiff day takes some tens of them.
    int mostExplicitSteps = 1000;
    int mostImplicitSteps = 50'000;  ///< Beyond them, the run stalls.
};

/// The states of every tank at the start and at the end of every row, and its meters over that row.
struct Trajectory {
    std::size_t tanks = 0;
    std::size_t variables = 0;
    std::vector<double> values;
    int rows = 0;  ///< Fewer than the scenario's, unless the outcome is Completed.
    int implicitDays = 0;
    bool settled = true;  ///< False if a steady start was asked for, and none was reached.
    Outcome outcome = Outcome::Completed;
    std::size_t hardestState = 0;  ///< Where it stalled.

    [[nodiscard]] std::span<const double> at(int row, std::size_t tank) const {
        return std::span(values).subspan((row * tanks + tank) * variables, variables);
    }
};

/// Never steps across a change of the feed, the temperature or a parameter.
Trajectory integrate(const Scenario& scenario, const Forcing& forcing,
                     const SolverOptions& options = {}, const Monitor& monitor = {});

/// The scenario's states on day 0, tank after tank. `first` is its first stretch.
std::vector<double> startOf(const Scenario& scenario, const Stretch& first,
                            const SolverOptions& options = {}, const Monitor& monitor = {});

}  // namespace digestwin
