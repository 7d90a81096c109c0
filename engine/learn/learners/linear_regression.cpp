#include "learn/learners/linear_regression.h"

#include <numeric>

#include <Eigen/Cholesky>

namespace digestwin {

void LinearRegression::fit(const Samples& samples, const Monitor& /*monitor*/) {
    const Eigen::Index count = std::ssize(samples.targets);
    Eigen::MatrixXd features = Eigen::Map<const Eigen::MatrixXd>(
        samples.features.values.data(), static_cast<Eigen::Index>(samples.features.width), count);
    const Eigen::Map<const Eigen::VectorXd> targets(samples.targets.data(), count);
    const Eigen::VectorXd means = features.rowwise().mean();
    features.colwise() -= means;
    Eigen::MatrixXd gram = features * features.transpose();
    // Just enough to decide between copies of a feature, and to silence one that is constant.
    gram.diagonal().array() += 1e-11 * gram.diagonal().array() + 1e-16 * means.array().square();
    const Eigen::VectorXd weights =
        gram.ldlt().solve(features * (targets.array() - targets.mean()).matrix());
    weights_.assign(weights.begin(), weights.end());
    weights_.push_back(targets.mean() - weights.dot(means));
}

std::vector<double> LinearRegression::predict(const FeatureRows& rows) const {
    if (weights_.size() != rows.width + 1) refuseModel(kKind);
    std::vector<double> predictions;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::span values = rows.row(row);
        predictions.push_back(
            std::inner_product(values.begin(), values.end(), weights_.begin(), weights_.back()));
    }
    return predictions;
}

}  // namespace digestwin
