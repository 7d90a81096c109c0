#pragma once

#include <functional>
#include <span>

#include "studies/codigestion/plan_problem.h"

namespace digestwin {

/// For each feed, its amount on each day.
using FeedAmounts = std::vector<std::vector<double>>;

/// A plant whose gas is linear in its feed. Amounts are in each feed's own unit.
struct LinearPlant {
    /// The plan goes on this long after its last day, on the demand of the week before, so that its
    /// last days neither starve nor flood the days that follow.
    static constexpr int kTailDays = 10;

    std::vector<double> baseGas;  ///< On each day of the plan and its tail, were nothing more fed.
    std::vector<std::vector<double>>
        responses;  ///< For each feed, the gas of one unit at each age.
    std::vector<double> lastAmounts;
    std::vector<double> loadingPerUnit;  ///< Only read if the loading is limited.
};

struct FeedSolution {
    FeedAmounts amounts;

    /// The limits that keep the gas from the demand, in words, the most costly first.
    std::vector<std::string> binding;
};

/// Takes what to add to each day's gas. The last of those also serves the days after it.
using FeedSolver = std::function<FeedSolution(std::span<const double> correction)>;

/// The least weighted sum of shortfall, surplus and cost, by GLPK's simplex method. A limit on the
/// change gives way where the others leave no choice. Both arguments must outlive the solver.
FeedSolver feedSolverOf(const PlanProblem& problem, const LinearPlant& plant);

}  // namespace digestwin
