#include "learn/tabpfn/tokeniser.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <Eigen/Eigenvalues>

#include "learn/metrics.h"

namespace digestwin {
namespace {

constexpr double kFarthestZ = 100;

std::vector<double> columnOf(const FeatureRows& rows, std::size_t feature) {
    std::vector<double> column;
    for (std::size_t row = 0; row < rows.size(); ++row)
        column.push_back(rows.values[row * rows.width + feature]);
    return column;
}

/// At `steps` even steps from the least to the greatest.
std::vector<double> quantilesOf(std::vector<double> values, std::size_t steps) {
    std::ranges::sort(values);
    std::vector<double> quantiles;
    for (std::size_t step = 0; step < steps; ++step) {
        const std::size_t place = step * (values.size() - 1);
        quantiles.push_back(
            std::lerp(values[place / steps], values[place / steps + 1],
                      static_cast<double>(place % steps) / static_cast<double>(steps)));
    }
    quantiles.push_back(values.back());
    return quantiles;
}

/// From 0 to 1. A value that equals several quantiles gets the middle of their ranks.
double rankOf(double value, const std::vector<double>& quantiles) {
    if (value <= quantiles.front()) return 0;
    if (value >= quantiles.back()) return 1;
    const auto [first, beyond] = std::ranges::equal_range(quantiles, value);
    const auto below = static_cast<double>(first - quantiles.begin() - 1);
    const double more = first == beyond ? (value - first[-1]) / (*first - first[-1])
                                        : static_cast<double>(beyond - first + 1) / 2;
    return (below + more) / static_cast<double>(quantiles.size() - 1);
}

/// The leading right singular vectors of the columns, scaled but not centred. The largest part of
/// each is positive.
std::vector<std::vector<double>> directionsOf(const std::vector<std::vector<double>>& columns,
                                              std::size_t count) {
    const auto size = std::ssize(columns);
    const auto column = [&](Eigen::Index index) {
        return Eigen::VectorXd::Map(columns[index].data(), std::ssize(columns[index]));
    };
    std::vector<double> deviations;
    Eigen::MatrixXd products = Eigen::MatrixXd::Zero(size, size);
    for (Eigen::Index i = 0; i < size; ++i) {
        deviations.push_back(deviationOf(columns[i]));
        for (Eigen::Index j = 0; j <= i; ++j)
            products(i, j) = column(i).dot(column(j)) / deviations[i] / deviations[j];
    }
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(products);
    std::vector<std::vector<double>> directions(count);
    Eigen::Index next = size;
    for (std::vector<double>& direction : directions) {
        const auto vector = solver.eigenvectors().col(--next);
        const double sign = vector.maxCoeff() >= -vector.minCoeff() ? 1 : -1;
        for (Eigen::Index i = 0; i < size; ++i)
            direction.push_back(sign * vector[i] / deviations[i]);
    }
    return directions;
}

}  // namespace

Tokeniser::Tokeniser(const FeatureRows& context, const TabPfnWeights& weights)
    : perToken_(weights.network.featuresPerToken()) {
    const bool v2 = weights.version == TabPfnVersion::V2;
    const std::size_t quantiles = std::max<std::size_t>(context.size() / (v2 ? 5 : 10), 2);
    for (std::size_t feature = 0; feature < context.width; ++feature) {
        std::vector<double> column = columnOf(context, feature);
        if (!(deviationOf(column) > 0)) continue;
        varying_.push_back(feature);
        quantiles_.push_back(quantilesOf(std::move(column), quantiles - 1));
    }
    if (v2 && !varying_.empty()) {
        directions_ =
            directionsOf(columnsOf(context), std::min(context.size() / 10 + 1, varying_.size()));
    }

    for (const std::vector<double>& column : columnsOf(context)) {
        means_.push_back(meanOf(column));
        scales_.push_back(deviationOf(column) + std::numeric_limits<float>::epsilon());
    }
}

Tokeniser::Columns Tokeniser::columnsOf(const FeatureRows& rows) const {
    Columns columns;
    for (const std::size_t feature : varying_) columns.push_back(columnOf(rows, feature));
    for (std::size_t index = 0; index < varying_.size(); ++index) {
        std::vector<double> ranks = columns[index];
        for (double& value : ranks) value = rankOf(value, quantiles_[index]);
        columns.push_back(std::move(ranks));
    }
    for (const std::vector<double>& direction : directions_) {
        std::vector<double> along(rows.size());
        for (std::size_t index = 0; index < direction.size(); ++index) {
            for (std::size_t row = 0; row < along.size(); ++row)
                along[row] += direction[index] * columns[index][row];
        }
        columns.push_back(std::move(along));
    }
    return columns;
}

TokenRows Tokeniser::operator()(const FeatureRows& rows) const {
    const Columns columns = columnsOf(rows);
    const std::size_t tokens =
        std::max<std::size_t>((columns.size() + perToken_ - 1) / perToken_, 1);
    std::vector<float> values(rows.size() * tokens * perToken_);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        // A last token that is not full has its values enlarged, to keep its variance.
        const std::size_t used =
            std::min(perToken_, columns.size() - index / perToken_ * perToken_);
        const double gain = std::sqrt(static_cast<double>(perToken_) / static_cast<double>(used));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double z = (columns[index][row] - means_[index]) / scales_[index];
            values[row * tokens * perToken_ + index] =
                static_cast<float>(gain * std::clamp(z, -kFarthestZ, kFarthestZ));
        }
    }
    return {static_cast<std::int64_t>(tokens), std::move(values)};
}

}  // namespace digestwin
