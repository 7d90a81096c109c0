#pragma once

#include "learn/forecast/forecaster.h"

namespace digestwin {

/// Gas as a drifting level plus each feed's quick and slow response, with drifting yields. Kalman
/// filters follow these day by day, so a feedstock that is new, or has changed, is learnt as it
/// comes. docs/forecasts.md has the equations.
///
/// The filters read the log through one LogView after another, so each origin's entry holds only
/// what was known there. They run once for a log, as every model but persistence builds on them.
FeedResponse feedResponseOf(const DailyLog& log, const Monitor& monitor = {});

/// Reports that response. It has nothing to fit but the base of its SHAP values.
class FeedResponseForecaster final : public Forecaster {
public:
    static constexpr const char* kKind = "feed-response";

    FeedResponseForecaster() = default;
    explicit FeedResponseForecaster(const SavedModel& saved);

    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] Path forecast(const LogView& view) const override;
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override { return {kKind, usualParts_}; }

private:
    std::vector<double> usualParts_;  ///< The mean of each feed's share, and then of the rest.
};

}  // namespace digestwin
