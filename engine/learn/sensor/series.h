#pragma once

#include <span>
#include <vector>

// A series has a value for each of its days, which may be missing.
namespace digestwin {

/// In nats, over the places where both are present, by the first estimator of Kraskov and others
/// (2004) with three neighbours. Ties are parted by a tiny jitter. Missing for fewer than 8 pairs.
double mutualInformation(std::span<const double> a, std::span<const double> b);

/// A Savitzky-Golay filter that sees no later day: each value becomes that of the polynomial fitted
/// to the last `window` days. It stays as it is if they have too few values, or if it is missing.
std::vector<double> smoothedCausally(std::span<const int> days, std::span<const double> values,
                                     int window, int degree);

/// The mean of the values so far, whose weights halve with each `halfLifeDays` of age.
std::vector<double> fadingMeans(std::span<const int> days, std::span<const double> values,
                                double halfLifeDays);

}  // namespace digestwin
