#pragma once

#include <functional>
#include <vector>

#include <Eigen/Core>

// Only sources of this layer include this.
namespace digestwin {

/// Where a fitted number may lie, and the best guess at it.
struct Bound {
    double guess = 0;
    double low = 0;
    double high = 1;
    bool logarithmic = false;
};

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

    struct Solution {
        Eigen::VectorXd values;

        // Only with a pull.
        Eigen::VectorXd deviations;
        double freedom = 0;  ///< How many of the values the data have decided, in effect.
    };

    /// By Ceres's Levenberg-Marquardt solver, on the logit of each value's place within its bounds.
    [[nodiscard]] Solution solve() const;
};

}  // namespace digestwin
