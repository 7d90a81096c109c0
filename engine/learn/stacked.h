#pragma once

#include <memory>

#include "learn/regressor.h"

namespace digestwin {

/// One regressor, and a second on what the first leaves. Their SHAP values add, as they do.
class Stacked final : public Regressor {
public:
    static constexpr const char* kKind = "stacked";

    Stacked(std::unique_ptr<Regressor> first, std::unique_ptr<Regressor> second)
        : first_(std::move(first)), second_(std::move(second)) {}

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] Attributions explain(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;
    [[nodiscard]] std::vector<double> importances() const override {
        return second_->importances();
    }

private:
    std::unique_ptr<Regressor> first_;
    std::unique_ptr<Regressor> second_;
};

}  // namespace digestwin
