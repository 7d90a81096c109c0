#include "learn/least_squares.h"

#include <algorithm>
#include <cmath>

#include <ceres/tiny_solver.h>

namespace digestwin {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

/// The deviation of a logit about its guess, under a pull of 1.
constexpr double kFirstDoubt = 2;

double logitOf(double value, const Bound& bound) {
    if (bound.high <= bound.low) return 0;
    const double place = bound.logarithmic
                             ? std::log(value / bound.low) / std::log(bound.high / bound.low)
                             : (value - bound.low) / (bound.high - bound.low);
    // At a bound the slope is nil, and the solver could not leave it.
    const double inside = std::clamp(place, 0.01, 0.99);
    return std::log(inside / (1 - inside));
}

/// The value, and its slope over the logit.
std::pair<double, double> valueOf(double logit, const Bound& bound) {
    const double place = 1 / (1 + std::exp(-logit));
    const double slope = place * (1 - place);
    if (!bound.logarithmic)
        return {std::lerp(bound.low, bound.high, place), slope * (bound.high - bound.low)};
    const double width = std::log(bound.high / bound.low);
    const double value = bound.low * std::exp(place * width);
    return {value, slope * width * value};
}

/// The problem as TinySolver takes it.
// NOLINTBEGIN(readability-identifier-naming)
struct OnLogits {
    using Scalar = double;
    static constexpr int NUM_RESIDUALS = Eigen::Dynamic;
    static constexpr int NUM_PARAMETERS = Eigen::Dynamic;

    [[nodiscard]] int NumParameters() const { return static_cast<int>(guesses.size()); }
    [[nodiscard]] int NumResiduals() const {
        return static_cast<int>(problem.residuals + guesses.size());
    }
    // NOLINTEND(readability-identifier-naming)

    // NOLINTNEXTLINE(readability-non-const-parameter): both are written through maps.
    bool operator()(const double* logits, double* residuals, double* jacobian) const {
        const Index count = guesses.size();
        VectorXd values(count);
        VectorXd slopes(count);
        for (Index i = 0; i < count; ++i)
            std::tie(values[i], slopes[i]) = valueOf(logits[i], problem.bounds[i]);
        Eigen::Map<VectorXd> all(residuals, NumResiduals());
        Eigen::MatrixXd derivatives(jacobian == nullptr ? 0 : problem.residuals, count);
        problem.model(values, all.head(problem.residuals),
                      jacobian == nullptr ? nullptr : &derivatives);
        const double pull = problem.pull / kFirstDoubt;
        all.tail(count) = pull * (Eigen::Map<const VectorXd>(logits, count) - guesses);
        if (jacobian == nullptr) return true;
        Eigen::Map<Eigen::MatrixXd> whole(jacobian, NumResiduals(), count);
        whole.topRows(problem.residuals) = derivatives * slopes.asDiagonal();
        whole.bottomRows(count) = pull * Eigen::MatrixXd::Identity(count, count);
        return true;
    }

    const LeastSquares& problem;
    VectorXd guesses;
};

}  // namespace

LeastSquares::Solution LeastSquares::solve() const {
    const Index count = std::ssize(bounds);
    const OnLogits function{*this, VectorXd::NullaryExpr(count, [&](Index i) {
                                return logitOf(bounds[i].guess, bounds[i]);
                            })};
    ceres::TinySolver<OnLogits> solver;
    solver.options.max_num_iterations = mostIterations;
    solver.options.function_tolerance = tolerance;
    solver.options.initial_trust_region_radius = 100;
    VectorXd logits;
    double least = INFINITY;
    for (const VectorXd& start : starts) {
        VectorXd own =
            VectorXd::NullaryExpr(count, [&](Index i) { return logitOf(start[i], bounds[i]); });
        const double cost = solver.Solve(function, &own).final_cost;
        if (logits.size() > 0 && !(cost < least)) continue;
        least = cost;
        logits = own;
    }

    Solution solution{VectorXd(count), VectorXd(count)};
    for (Index i = 0; i < count; ++i)
        std::tie(solution.values[i], solution.deviations[i]) = valueOf(logits[i], bounds[i]);
    if (pull == 0 || !withDeviations) return solution;
    VectorXd all(function.NumResiduals());
    Eigen::MatrixXd jacobian(all.size(), count);
    function(logits.data(), all.data(), jacobian.data());
    const Eigen::MatrixXd covariance =
        (jacobian.transpose() * jacobian).llt().solve(Eigen::MatrixXd::Identity(count, count));
    solution.deviations.array() *= covariance.diagonal().array().sqrt();
    solution.freedom =
        static_cast<double>(count) - covariance.trace() * std::pow(pull / kFirstDoubt, 2);
    return solution;
}

}  // namespace digestwin
