#pragma once

#include <memory>

#include "learn/fold_ensemble.h"
#include "learn/forecast/forecaster.h"

namespace digestwin {

/// The machine-learning model of Hansen and others (2020), or their hybrid.
///
/// It learns a day's gas from that day's feeds, the six days of gas before, and the mean and the
/// deviation of the total feed over ten days. The hybrid learns the Gompertz model's error in place
/// of the gas. Days beyond the first are forecast from the forecasts of the days between.
class FoldForecaster final : public Forecaster {
public:
    static constexpr const char* kKind = "fold-forecaster";

    /// `gompertz` is null, or for the hybrid, fitted already.
    FoldForecaster(std::shared_ptr<const Forecaster> gompertz, FoldEnsemble ensemble)
        : gompertz_(std::move(gompertz)), ensemble_(std::move(ensemble)) {}
    explicit FoldForecaster(const SavedModel& saved);

    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] Path forecast(const LogView& view) const override;

    /// Of the last step. The six days of gas are one player, and so is the total feed.
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override;

    [[nodiscard]] const FoldEnsemble& ensemble() const { return ensemble_; }

private:
    std::shared_ptr<const Forecaster> gompertz_;
    FoldEnsemble ensemble_;
};

}  // namespace digestwin
