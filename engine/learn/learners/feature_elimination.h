#pragma once

#include <functional>
#include <memory>

#include "learn/regressor.h"

namespace digestwin {

/// Recursive feature elimination: fits a regressor, drops its least important features, and again,
/// until half are left, in three steps.
class FeatureElimination final : public Regressor {
public:
    static constexpr const char* kKind = "elimination";

    /// Its regressors must give their importances.
    explicit FeatureElimination(std::function<std::unique_ptr<Regressor>()> factory)
        : factory_(std::move(factory)) {}
    explicit FeatureElimination(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;

    [[nodiscard]] const std::vector<std::size_t>& kept() const { return kept_; }

private:
    [[nodiscard]] std::vector<double> keptOf(const FeatureRows& rows) const;

    std::function<std::unique_ptr<Regressor>()> factory_;
    std::unique_ptr<Regressor> regressor_;
    std::vector<std::size_t> kept_;
};

}  // namespace digestwin
