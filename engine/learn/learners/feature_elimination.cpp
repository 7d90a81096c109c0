#include "learn/learners/feature_elimination.h"

#include <algorithm>
#include <numeric>

namespace digestwin {

FeatureElimination::FeatureElimination(const SavedModel& saved) {
    saved.require(saved.parts.size() == 1 && !saved.numbers.empty());
    regressor_ = loadRegressor(saved.parts.front());
    for (const double feature : saved.numbers) {
        saved.require(feature >= 0 && feature < 1e6);
        kept_.push_back(static_cast<std::size_t>(feature));
    }
}

SavedModel FeatureElimination::save() const {
    SavedModel saved{.kind = kKind, .parts = {regressor_->save()}};
    for (const std::size_t feature : kept_) saved.numbers.push_back(static_cast<double>(feature));
    return saved;
}

std::vector<double> FeatureElimination::keptOf(const FeatureRows& rows) const {
    if (std::ranges::max(kept_) >= rows.width) refuseModel(kKind);
    std::vector<double> values;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (const std::size_t feature : kept_)
            values.push_back(rows.values[row * rows.width + feature]);
    }
    return values;
}

void FeatureElimination::fit(const Samples& samples, const Monitor& monitor) {
    constexpr std::size_t kSteps = 3;
    const std::size_t width = samples.features.width;
    kept_.resize(width);
    std::iota(kept_.begin(), kept_.end(), std::size_t{0});
    for (std::size_t step = 1;; ++step) {
        regressor_ = factory_();
        regressor_->fit({{keptOf(samples.features), kept_.size()}, samples.targets}, monitor);
        if (step > kSteps) return;
        std::vector<double> importance(width);
        const std::vector<double> own = regressor_->importances();
        for (std::size_t i = 0; i < kept_.size(); ++i) importance[kept_[i]] = own.at(i);
        std::ranges::stable_sort(kept_, std::greater(),
                                 [&](std::size_t feature) { return importance[feature]; });
        kept_.resize(width - width / 2 * step / kSteps);
    }
}

std::vector<double> FeatureElimination::predict(const FeatureRows& rows) const {
    return regressor_->predict({keptOf(rows), kept_.size()});
}

}  // namespace digestwin
