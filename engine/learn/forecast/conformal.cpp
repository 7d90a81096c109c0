#include "learn/forecast/conformal.h"

#include <algorithm>
#include <cmath>

namespace digestwin {
namespace {

constexpr std::size_t kRemembered = 150;
constexpr std::size_t kFewest = 9;
constexpr double kAdaptation = 0.01;

}  // namespace

Interval Interval::around(double forecast, double halfWidth) {
    if (std::isnan(halfWidth)) return {};
    return {std::max(0.0, forecast - halfWidth), forecast + halfWidth};
}

ConformalBand::ConformalBand(const SavedModel& saved) {
    saved.require(saved.kind == kKind && saved.numbers.size() >= 2 && saved.numbers.front() > 0);
    level_ = saved.numbers.front();
    overlap_ = saved.numbers[1];
    sizes_.assign(saved.numbers.begin() + 2, saved.numbers.end());
}

SavedModel ConformalBand::save() const {
    SavedModel saved{kKind, {level_, overlap_}};
    std::ranges::copy(sizes_, std::back_inserter(saved.numbers));
    return saved;
}

double ConformalBand::halfWidth() const {
    if (sizes_.size() < kFewest) return kMissing;
    std::vector<double> sizes(sizes_.begin(), sizes_.end());
    const auto count = static_cast<double>(sizes.size());
    const double rank = std::min(count, std::ceil(level_ * (count + 1) - 1e-9));
    const auto quantile = sizes.begin() + static_cast<std::ptrdiff_t>(rank) - 1;
    std::ranges::nth_element(sizes, quantile);
    return *quantile * (1 + overlap_ / count);
}

void ConformalBand::learn(double size, double givenHalfWidth) {
    if (!std::isnan(givenHalfWidth)) {
        const double missed = size > givenHalfWidth ? 1 : 0;
        level_ = std::clamp(level_ + kAdaptation * (missed - (1 - kIntervalLevel)), 0.8, 1.0);
    }
    sizes_.push_back(size);
    if (sizes_.size() > kRemembered) sizes_.pop_front();
}

std::vector<double> ConformalBand::follow(const Forecasts& forecasts, int lead, int firstRow) {
    std::deque<int> recent;
    double current = halfWidth();
    std::vector<double> widths(forecasts.rows() + lead, current);
    for (int row = firstRow; row < forecasts.rows(); ++row) {
        if (const double size = std::abs(forecasts.errorAt(row, lead)); !std::isnan(size)) {
            learn(size, widths[row]);
            recent.push_back(row);
            while (recent.front() <= row - lead) recent.pop_front();
            overlap_ = std::max(overlap_, static_cast<double>(recent.size() - 1));

            current = halfWidth();
        }
        widths[row + lead] = current;
    }
    return widths;
}

}  // namespace digestwin
