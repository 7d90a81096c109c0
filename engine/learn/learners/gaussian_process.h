#pragma once

#include <memory>

#include "learn/regressor.h"

namespace digestwin {

/// A Gaussian process with a Matérn 5/2 kernel, a length for each feature, and noise. Far from its
/// samples it returns to zero, so its features and targets must be z-scored.
///
/// It is exact for up to 1200 samples, and beyond that keeps as many, evenly spaced.
class GaussianProcess final : public Regressor {
public:
    static constexpr const char* kKind = "gaussian-process";

    struct Kernel {
        std::vector<double> lengths;
        double variance = 1;
        double noise = 0.1;  ///< A variance too.
    };

    /// `fit` finds the kernel of the highest marginal likelihood, on up to 200 of the samples.
    GaussianProcess() = default;
    explicit GaussianProcess(Kernel fixed) : kernel_(std::move(fixed)), fixed_(true) {}
    explicit GaussianProcess(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;

    /// Of a new measurement, with its noise.
    [[nodiscard]] std::vector<double> quantiles(const FeatureRows& rows,
                                                std::span<const double> levels) const override;
    [[nodiscard]] SavedModel save() const override;

    [[nodiscard]] const Kernel& kernel() const { return kernel_; }

private:
    struct Posterior;

    Kernel kernel_;
    bool fixed_ = false;
    SampleSet kept_;
    std::shared_ptr<const Posterior> posterior_;
};

}  // namespace digestwin
