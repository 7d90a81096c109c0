#pragma once

#include "learn/regressor.h"

namespace digestwin {

/// Ordinary least squares with an intercept. Of several exact fits it takes the smallest weights.
class LinearRegression final : public Regressor {
public:
    static constexpr const char* kKind = "least-squares";

    LinearRegression() = default;
    explicit LinearRegression(const SavedModel& saved) : weights_(saved.numbers) {}

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override { return {kKind, weights_}; }

private:
    std::vector<double> weights_;  ///< The intercept is the last.
};

}  // namespace digestwin
