#pragma once

#include "core/random.h"
#include "learn/learners/regression_tree.h"
#include "learn/regressor.h"

// Regressors of many trees. No feature may be missing.
namespace digestwin {

/// The mean of trees that each grow on a bootstrap of the samples.
class RandomForest final : public Regressor {
public:
    static constexpr const char* kKind = "forest";

    /// As scikit-learn's, by default.
    struct Plan {
        int trees = 100;
        RegressionTree::Limits limits;
    };

    /// What a forest of each plan would predict. Neighbours that differ only in the number and the
    /// depth of their trees share one forest.
    static std::vector<std::vector<double>> tryAll(std::span<const Plan> plans,
                                                   const RandomStream& random,
                                                   const Samples& samples, const FeatureRows& rows,
                                                   const Monitor& monitor);

    RandomForest(const RandomStream& random, const Plan& plan) : random_(random), plan_(plan) {}
    explicit RandomForest(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    RandomStream random_{kDefaultSeed, kKind};
    Plan plan_;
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
