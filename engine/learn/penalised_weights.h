#pragma once

#include <span>

#include <Eigen/Core>

// How Ridge chooses its penalties. Only its source includes this.
namespace digestwin {

/// The sums of a least-squares problem whose terms and targets have a mean of zero.
struct NormalEquations {
    Eigen::MatrixXd gram;  ///< Only the lower half is filled.
    Eigen::VectorXd moment;
    double squaredTargets = 0;
    double rows = 0;
};

/// With the one penalty that has the best generalised cross-validation score.
Eigen::VectorXd crossValidatedWeights(const NormalEquations& sums);

/// With a penalty for each group of terms, from MacKay's (1992) evidence iteration. A group that
/// explains nothing is shrunk away, and then costs the others nothing. `overlap` is the
/// number of rows that are worth one independent row.
Eigen::VectorXd groupedWeights(const NormalEquations& sums, std::span<const int> groups,
                               double overlap);

}  // namespace digestwin
