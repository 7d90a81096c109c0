#pragma once

#include <memory>

#include "learn/forecaster.h"
#include "learn/regressor.h"

namespace digestwin {

/// Persistence, plus a Regressor's estimate of the change from it. Plants drift, so its features
/// are departures from recent levels, and never the levels themselves. Gas is never below zero.
class ChangeForecaster final : public Forecaster {
public:
    static constexpr const char* kKind = "change";

    explicit ChangeForecaster(std::unique_ptr<Regressor> regressor, Persistence persistence = {})
        : persistence_(std::move(persistence)), regressor_(std::move(regressor)) {}

    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] double forecast(const LogView& view) const override;
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    Persistence persistence_;
    std::unique_ptr<Regressor> regressor_;
};

}  // namespace digestwin
