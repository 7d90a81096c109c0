#pragma once

#include <functional>
#include <vector>

#include <Eigen/Core>

#include "learn/bound.h"

// Only sources of this layer include this.
namespace digestwin {

struct LeastSquares {
    /// Writes the residuals at `values`, and unless it is null, their derivatives.
    using Model =
        std::function<void(const Eigen::VectorXd& values, Eigen::Ref<Eigen::VectorXd> residuals,
                           Eigen::MatrixXd* derivatives)>;

    Model model;
    Eigen::Index residuals = 0;
    std::vector<Bound> bounds;
    std::vector<Eigen::VectorXd> starts;  ///< The best result from any of them counts.

    /// With residuals in units of their noise, 1 is a weak pull toward the guesses, which only
    /// decides what the data leave open.
    double pull = 0;
    double tolerance = 1e-10;  ///< Of the sum of squares.
    int mostIterations = 200;
    bool withDeviations = true;

    struct Solution {
        Eigen::VectorXd values;

        // Only with a pull, and if they are asked for.
        Eigen::VectorXd deviations;
        double freedom = 0;  ///< How many of the values the data have decided, in effect.
    };

    /// By Ceres's Levenberg-Marquardt solver, on the logit of each value's place within its bounds.
    [[nodiscard]] Solution solve() const;
};

}  // namespace digestwin
