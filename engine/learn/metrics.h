#pragma once

#include <span>
#include <vector>

#include "core/table.h"

namespace digestwin {

/// A score that is undefined, as R2 of a constant, is kMissing.
struct Metrics {
    std::size_t count = 0;
    double r2 = kMissing;
    double rmse = kMissing;
    double mae = kMissing;
    double mapePercent = kMissing;  ///< Over the observations that are not zero.
};

Metrics score(std::span<const double> observed, std::span<const double> predicted);

/// The cut in error against a baseline's. Missing if that has none.
inline double skillPercent(double rmse, double baselineRmse) {
    return baselineRmse > 0 ? 100 * (1 - rmse / baselineRmse) : kMissing;
}

/// The mean of the values that are not missing, or kMissing if all are.
double meanOf(std::span<const double> values);

/// Between the two nearest of those that are not missing, or kMissing if all are.
double quantileOf(std::vector<double> values, double level);

/// The root mean square of those that are not missing, were they normal and without outliers.
double robustSizeOf(std::span<const double> errors);

/// The sample standard deviation, or kMissing for fewer than two values.
double deviationOf(std::span<const double> values);

}  // namespace digestwin
