#pragma once

#include <memory>

#include "learn/forecast/forecaster.h"

namespace digestwin {

/// A weighted mean of forecasters that are fitted already.
class Ensemble final : public Forecaster {
public:
    static constexpr const char* kKind = "ensemble";

    Ensemble(std::vector<std::shared_ptr<const Forecaster>> members, std::vector<double> weights)
        : members_(std::move(members)), weights_(std::move(weights)) {}
    explicit Ensemble(const SavedModel& saved);

    /// The weights with the least squared error that are not negative and add up to one, given each
    /// member's errors on the same days. Equal ones, if there are too few days to tell.
    static std::vector<double> bestWeights(const std::vector<std::vector<double>>& errors);

    [[nodiscard]] const std::vector<double>& weights() const { return weights_; }

    void fit(const LogView& /*history*/, const Monitor& /*monitor*/) override {}
    [[nodiscard]] Path forecast(const LogView& view) const override;
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    std::vector<std::shared_ptr<const Forecaster>> members_;
    std::vector<double> weights_;
};

}  // namespace digestwin
