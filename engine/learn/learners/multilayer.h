#pragma once

#include "core/random.h"
#include "learn/neural_module.h"
#include "learn/regressor.h"

namespace digestwin {

/// A network of dense layers, trained on all of its samples. Its features and targets must be
/// z-scored. It needs the neural module.
class Multilayer final : public Regressor {
public:
    static constexpr const char* kKind = "multilayer";

    /// Only the widths and the activation of `shape` count.
    Multilayer(DenseNetwork shape, const DenseTraining& training, const RandomStream& random)
        : network_(std::move(shape)), training_(training), random_(random) {}
    explicit Multilayer(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    DenseNetwork network_;
    DenseTraining training_;
    RandomStream random_{kDefaultSeed, kKind};
};

}  // namespace digestwin
