#pragma once

#include <memory>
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
    FeedAmounts given;                   ///< If any: what has been fed already, and else kMissing.
    std::vector<double> loadingPerUnit;  ///< Missing where it is unknown.
};

/// The least weighted sum of shortfall, surplus and cost, by GLPK's simplex method. A limit on the
/// change gives way where the others leave no choice.
class FeedSolver {
public:
    /// Both must outlive it.
    FeedSolver(const PlanProblem& problem, const LinearPlant& plant);
    ~FeedSolver();

    /// Takes what to add to each day's gas. The last of those also serves the days after it.
    FeedAmounts solve(std::span<const double> correction);

    /// The limits without which the last solution would be nearer the demand, in words, the most
    /// telling first.
    std::vector<std::string> bindingLimits();

private:
    class Program;
    std::unique_ptr<Program> program_;
};

}  // namespace digestwin
