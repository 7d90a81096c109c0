#pragma once

#include "learn/forecast/forecaster.h"

namespace digestwin {

/// The Gompertz model as it stood at a view's origin, with the feed that was then expected.
class GompertzOutlook {
public:
    explicit GompertzOutlook(const LogView& view);

    // On any row up to the horizon.
    [[nodiscard]] double amountAt(int row, std::size_t feed) const;
    [[nodiscard]] double shareAt(int row, std::size_t feed) const;
    [[nodiscard]] double gasAt(int row) const;

private:
    const Calibration& calibration_;
    int firstRow_;
    std::vector<std::vector<double>> amounts_;  ///< Of each feed, from `firstRow_`.
};

/// Reports the Gompertz model. It has nothing to fit but the base of its SHAP values.
class GompertzForecaster final : public Forecaster {
public:
    static constexpr const char* kKind = "gompertz";

    GompertzForecaster() = default;
    explicit GompertzForecaster(const SavedModel& saved) : usualShares_(saved.numbers) {}

    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] Path forecast(const LogView& view) const override;
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override { return {kKind, usualShares_}; }

private:
    std::vector<double> usualShares_;
};

}  // namespace digestwin
