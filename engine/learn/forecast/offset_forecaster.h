#pragma once

#include <memory>

#include "learn/forecast/forecaster.h"

namespace digestwin {

/// A forecaster that is fitted already, plus its mean error over the last year of its training
/// days.
class OffsetForecaster final : public Forecaster {
public:
    static constexpr const char* kKind = "offset";

    explicit OffsetForecaster(std::shared_ptr<const Forecaster> inner) : inner_(std::move(inner)) {}
    explicit OffsetForecaster(const SavedModel& saved);

    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] Path forecast(const LogView& view) const override;
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override {
        return {kKind, offsets_, {}, {inner_->save()}};
    }

private:
    std::shared_ptr<const Forecaster> inner_;
    std::vector<double> offsets_;  ///< For each day ahead.
};

}  // namespace digestwin
