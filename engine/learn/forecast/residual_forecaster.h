#pragma once

#include <functional>
#include <memory>

#include "learn/forecast/feed_response.h"
#include "learn/regressor.h"

namespace digestwin {

/// The feed response, plus what a Regressor expects it to miss: one for each day ahead.
class ResidualForecaster final : public Forecaster {
public:
    static constexpr const char* kKind = "residual";

    using RegressorFactory = std::function<std::unique_ptr<Regressor>()>;

    explicit ResidualForecaster(RegressorFactory factory) : factory_(std::move(factory)) {}
    explicit ResidualForecaster(const SavedModel& saved);

    /// Reports the losses of the regressor at the horizon.
    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] Path forecast(const LogView& view) const override;
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override;

    /// The regressor at the horizon.
    [[nodiscard]] const Regressor& farthest() const { return *regressors_.back(); }

private:
    RegressorFactory factory_;
    FeedResponseForecaster baseline_;
    std::vector<std::unique_ptr<Regressor>> regressors_;
};

}  // namespace digestwin
