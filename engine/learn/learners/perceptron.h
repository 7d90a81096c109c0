#pragma once

#include "core/random.h"
#include "learn/neural_module.h"
#include "learn/regressor.h"

namespace digestwin {

/// One hidden layer of 96 rectified units, which stops early on the last tenth of its samples. Its
/// features and targets must be z-scored. It needs the neural module.
class Perceptron final : public Regressor {
public:
    static constexpr const char* kKind = "perceptron";

    explicit Perceptron(const RandomStream& random) : random_(random) {}
    explicit Perceptron(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override {
        return {kKind, {network_.weights.begin(), network_.weights.end()}};
    }

private:
    RandomStream random_{kDefaultSeed, kKind};
    Network network_{.units = 96, .recurrent = false};
};

}  // namespace digestwin
