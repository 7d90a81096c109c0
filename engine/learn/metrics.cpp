#include "learn/metrics.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace digestwin {

Metrics score(std::span<const double> observed, std::span<const double> predicted) {
    if (observed.empty()) return {};
    const double mean = meanOf(observed);
    double squared = 0;
    double absolute = 0;
    double variation = 0;
    std::vector<double> relative;
    for (std::size_t i = 0; i < observed.size(); ++i) {
        const double error = std::abs(observed[i] - predicted[i]);
        squared += error * error;
        absolute += error;
        variation += (observed[i] - mean) * (observed[i] - mean);
        if (observed[i] != 0) relative.push_back(error / std::abs(observed[i]));
    }
    const auto count = static_cast<double>(observed.size());
    const bool varies = variation > 1e-20 * count * mean * mean;
    return {.count = observed.size(),
            .r2 = varies ? 1 - squared / variation : kMissing,
            .rmse = std::sqrt(squared / count),
            .mae = absolute / count,
            .mapePercent = 100 * meanOf(relative)};
}

double meanOf(std::span<const double> values) {
    double sum = 0;
    int count = 0;
    for (const double value : values) {
        if (std::isnan(value)) continue;
        sum += value;
        ++count;
    }
    return count > 0 ? sum / count : kMissing;
}

double quantileOf(std::vector<double> values, double level) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return kMissing;
    const double place = level * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(values, below);
    const double above =
        below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(*below, above, place - std::floor(place));
}

double robustSizeOf(std::span<const double> errors) {
    std::vector<double> sizes;
    for (const double error : errors) {
        if (!std::isnan(error)) sizes.push_back(std::abs(error));
    }
    if (sizes.empty()) return kMissing;
    const auto median = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, median);
    // Where most errors are zero, the median says nothing of the others.
    return std::max(1.4826 * *median, meanOf(sizes) / 2);
}

double deviationOf(std::span<const double> values) {
    if (values.size() < 2) return kMissing;
    // Measured from the first, so that equal values give exactly none.
    double mean = 0;
    for (const double value : values)
        mean += (value - values.front()) / static_cast<double>(values.size());
    mean += values.front();
    double sum = 0;
    for (const double value : values) sum += (value - mean) * (value - mean);
    return std::sqrt(sum / static_cast<double>(values.size() - 1));
}

}  // namespace digestwin
