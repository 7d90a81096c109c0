#pragma once

#include "core/random.h"
#include "learn/learners/regression_tree.h"
#include "learn/regressor.h"

// Regressors of many trees. No feature may be missing.
namespace digestwin {

/// The mean of 30 trees, each on a bootstrap of the samples, with three or more in a leaf.
class RandomForest final : public Regressor {
public:
    static constexpr const char* kKind = "forest";

    explicit RandomForest(const RandomStream& random) : random_(random) {}
    explicit RandomForest(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    RandomStream random_{kDefaultSeed, kKind};
    std::vector<RegressionTree> trees_;
};

/// AdaBoost.R2 (Drucker 1997) with a linear loss: the weighted median of up to 50 trees of depth 3.
class AdaBoost final : public Regressor {
public:
    static constexpr const char* kKind = "adaboost";

    explicit AdaBoost(const RandomStream& random) : random_(random) {}
    explicit AdaBoost(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    RandomStream random_{kDefaultSeed, kKind};
    std::vector<RegressionTree> trees_;
    std::vector<double> votes_;
};

}  // namespace digestwin
