#pragma once

#include <memory>

#include "learn/regressor.h"

namespace digestwin {

/// Gives another regressor z-scores of the features and of the target, by the means and deviations
/// of the samples that it is fitted to. It answers in the target's own unit.
class Standardised final : public Regressor {
public:
    static constexpr const char* kKind = "standardised";

    explicit Standardised(std::unique_ptr<Regressor> inner) : inner_(std::move(inner)) {}
    explicit Standardised(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] std::vector<double> quantiles(const FeatureRows& rows,
                                                std::span<const double> levels) const override;
    [[nodiscard]] SavedModel save() const override;

    [[nodiscard]] const Regressor& inner() const { return *inner_; }

private:
    [[nodiscard]] std::vector<double> restored(std::vector<double> scores) const;

    std::unique_ptr<Regressor> inner_;
    ZScores features_;
    ZScores target_;
};

}  // namespace digestwin
