#pragma once

#include "core/monitor.h"
#include "learn/samples.h"
#include "learn/saved_model.h"

namespace digestwin {

/// Maps feature rows to values. All that it learns, scaling and tuning too, comes from `fit`.
class Regressor {
public:
    virtual ~Regressor() = default;

    virtual void fit(const Samples& samples, const Monitor& monitor) = 0;
    [[nodiscard]] virtual std::vector<double> predict(const FeatureRows& rows) const = 0;

    [[nodiscard]] virtual SavedModel save() const = 0;

    /// Unless a regressor has exact ones of its own, Shapley values against a row of zeros, which
    /// is the mean of z-scored features.
    [[nodiscard]] virtual Attributions explain(const FeatureRows& rows) const;

    /// Each row's quantiles at `levels`, row by row. Empty unless it predicts a distribution.
    [[nodiscard]] virtual std::vector<double> quantiles(const FeatureRows& /*rows*/,
                                                        std::span<const double> /*levels*/) const {
        return {};
    }

    /// How much each feature counts, if it can tell: for trees, the loss that its splits removed.
    [[nodiscard]] virtual std::vector<double> importances() const { return {}; }
};

}  // namespace digestwin
