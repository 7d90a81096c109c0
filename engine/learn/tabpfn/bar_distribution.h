#pragma once

#include <span>
#include <vector>

namespace digestwin {

/// A distribution given by the probabilities of bars. It is even within each but the outer two,
/// which are half-normal tails with half their weight within their borders.
class BarDistribution {
public:
    /// At least three, which never fall.
    explicit BarDistribution(std::span<const float> borders);

    [[nodiscard]] std::size_t size() const { return means_.size(); }

    [[nodiscard]] double mean(std::span<const double> probabilities) const;

    /// The level lies between 0 and 1.
    [[nodiscard]] double quantile(std::span<const double> probabilities, double level) const;

private:
    /// The value below which lies that share of a bar.
    [[nodiscard]] double within(std::size_t bar, double share) const;

    std::vector<double> borders_;
    std::vector<double> means_;
};

}  // namespace digestwin
