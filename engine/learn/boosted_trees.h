#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/parameter.h"
#include "core/random.h"
#include "learn/regressor.h"

namespace digestwin {

/// The settings of BoostedTrees.
const ParameterTable& boostingParameters();

std::string xgboostVersion();

/// XGBoost. With patience, it stops early on the last tenth of its samples, and keeps only the
/// trees up to the best round, so that TreeSHAP explains exactly the trees that predict.
class BoostedTrees final : public Regressor {
public:
    static constexpr const char* kKind = "xgboost";

    /// As XGBoost's own regressor, by default.
    struct Plan {
        int rounds = 100;
        double rate = 0.3;
        int depth = 6;
        double rowShare = 1;
        double featureShare = 1;
        int bins = 256;
        std::optional<int> patience;

        bool operator==(const Plan&) const = default;
    };

    /// What each plan without patience would predict. One that only adds rounds to the plan before
    /// it carries on from there.
    static std::vector<std::vector<double>> tryAll(std::span<const Plan> plans, RandomStream random,
                                                   const Samples& samples, const FeatureRows& rows,
                                                   const Monitor& monitor);

    BoostedTrees(const Plan& plan, RandomStream random, int threads = 1);

    /// `settings` has the keys of boostingParameters().
    BoostedTrees(const ParameterSet& settings, const RandomStream& random, int threads);

    /// Checks the predictions that were saved with it: another version of XGBoost can load a model
    /// without an error, and predict nonsense.
    explicit BoostedTrees(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] Attributions explain(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;
    [[nodiscard]] std::vector<double> importances() const override;

private:
    Plan plan_;
    int seed_ = 0;
    int threads_ = 1;
    std::shared_ptr<void> booster_;
    std::vector<double> checkRows_;
};

}  // namespace digestwin
