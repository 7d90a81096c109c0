#include "learn/tabpfn/bar_distribution.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <boost/math/special_functions/erf.hpp>

namespace digestwin {
namespace {

/// Where a half-normal with a median of 1 has that share of its weight beyond it.
double tailBeyond(double share) {
    return boost::math::erfc_inv(std::max(share, 1e-300)) / boost::math::erfc_inv(0.5);
}

}  // namespace

BarDistribution::BarDistribution(std::span<const float> borders)
    : borders_(borders.begin(), borders.end()), means_(borders.size() - 1) {
    // A half-normal's mean is at erfc(1 / sqrt(pi)) of its weight from the far end.
    const double beyondMean = std::erfc(std::numbers::inv_sqrtpi);
    for (std::size_t bar = 1; bar + 1 < size(); ++bar) means_[bar] = within(bar, 0.5);
    means_.front() = within(0, beyondMean);
    means_.back() = within(size() - 1, 1 - beyondMean);
}

double BarDistribution::within(std::size_t bar, double share) const {
    const double width = borders_[bar + 1] - borders_[bar];
    if (bar == 0) return borders_[1] - width * tailBeyond(share);
    return borders_[bar] + width * (bar + 1 == size() ? tailBeyond(1 - share) : share);
}

double BarDistribution::mean(std::span<const double> probabilities) const {
    return std::inner_product(means_.begin(), means_.end(), probabilities.begin(), 0.0);
}

double BarDistribution::quantile(std::span<const double> probabilities, double level) const {
    std::size_t bar = 0;
    for (; bar + 1 < size() && level > probabilities[bar]; ++bar) level -= probabilities[bar];
    return within(bar, level < probabilities[bar] ? level / probabilities[bar] : 1);
}

}  // namespace digestwin
