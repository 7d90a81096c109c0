#pragma once

#include <memory>
#include <string>

#include "core/parameter.h"
#include "core/random.h"
#include "learn/regressor.h"

namespace digestwin {

/// The settings of BoostedTrees.
const ParameterTable& boostingParameters();

std::string xgboostVersion();

/// XGBoost. It stops early on the last tenth of its samples, and keeps only the trees up to the
/// best round, so that TreeSHAP explains exactly the trees that predict.
class BoostedTrees final : public Regressor {
public:
    static constexpr const char* kKind = "xgboost";

    /// `settings` has the keys of boostingParameters().
    BoostedTrees(ParameterSet settings, RandomStream random, int threads);

    /// Checks the predictions that were saved with it: another version of XGBoost can load a model
    /// without an error, and predict nonsense.
    explicit BoostedTrees(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] Attributions explain(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;
    [[nodiscard]] std::vector<double> importances() const override;

private:
    ParameterSet settings_;
    int seed_;
    int threads_;
    std::shared_ptr<void> booster_;
    std::vector<double> checkRows_;
};

}  // namespace digestwin
