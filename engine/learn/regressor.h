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
    [[nodiscard]] virtual Attributions explain(const FeatureRows& rows) const = 0;
    [[nodiscard]] virtual SavedModel save() const = 0;

    /// For each feature, the loss that the splits on it removed. Empty if there are no trees.
    [[nodiscard]] virtual std::vector<double> treeGains() const { return {}; }
};

}  // namespace digestwin
