#include "learn/learners/nearest_neighbours.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>

namespace digestwin {

// The kind of weights, the count of samples, their targets, and their rows.
SavedModel NearestNeighbours::save() const {
    SavedModel saved{
        kKind, {weights_ == Weights::Distance ? 1.0 : 0.0, static_cast<double>(targets_.size())}};
    std::ranges::copy(targets_, std::back_inserter(saved.numbers));
    std::ranges::copy(features_, std::back_inserter(saved.numbers));
    return saved;
}

NearestNeighbours::NearestNeighbours(const SavedModel& saved) : weights_(Weights::Uniform) {
    const std::vector<double>& n = saved.numbers;
    saved.require(n.size() > 2 && n[1] >= 1 && 2 + n[1] < static_cast<double>(n.size()));
    if (n[0] == 1) weights_ = Weights::Distance;
    const auto rows = n.begin() + 2 + static_cast<std::ptrdiff_t>(n[1]);
    targets_.assign(n.begin() + 2, rows);
    features_.assign(rows, n.end());
}

void NearestNeighbours::fit(const Samples& samples, const Monitor& /*monitor*/) {
    targets_.assign(samples.targets.begin(), samples.targets.end());
    features_.assign(samples.features.values.begin(), samples.features.values.end());
}

std::vector<double> NearestNeighbours::predict(const FeatureRows& rows) const {
    if (rows.width * targets_.size() != features_.size()) refuseModel(kKind);
    const auto width = static_cast<Eigen::Index>(rows.width);
    const Eigen::Map<const Eigen::MatrixXd> known(features_.data(), width, std::ssize(targets_));
    std::vector<double> predictions;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Eigen::Map<const Eigen::VectorXd> point(&rows.values[row * rows.width], width);
        std::array<std::pair<double, double>, 5> nearest;  // Squared distances and targets.
        nearest.fill({INFINITY, 0});
        for (Eigen::Index sample = 0; sample < known.cols(); ++sample) {
            const double square = (known.col(sample) - point).squaredNorm();
            if (square >= nearest.back().first) continue;
            nearest.back() = {square, targets_[sample]};
            std::ranges::sort(nearest);
        }
        double sum = 0;
        double total = 0;
        for (const auto& [square, target] :
             std::span(nearest).first(std::min(nearest.size(), targets_.size()))) {
            const double weight =
                weights_ == Weights::Uniform ? 1 : 1 / (std::sqrt(square) + 1e-12);
            sum += weight * target;
            total += weight;
        }
        predictions.push_back(sum / total);
    }
    return predictions;
}

}  // namespace digestwin
