#include "learn/learners/standardised.h"

namespace digestwin {

Standardised::Standardised(const SavedModel& saved) {
    saved.require(saved.parts.size() == 3 && saved.numbers.size() == 2);
    inner_ = loadRegressor(saved.parts[0]);
    features_ = {saved.parts[1].numbers, saved.parts[2].numbers};
    target_ = {{saved.numbers[0]}, {saved.numbers[1]}};
    saved.require(features_.means.size() == features_.deviations.size());
}

SavedModel Standardised::save() const {
    return {kKind,
            {target_.means.front(), target_.deviations.front()},
            {},
            {inner_->save(), {"means", features_.means}, {"deviations", features_.deviations}}};
}

void Standardised::fit(const Samples& samples, const Monitor& monitor) {
    features_ = ZScores::of(samples.features);
    target_ = ZScores::of({samples.targets});
    inner_->fit({{features_(samples.features), samples.features.width}, target_({samples.targets})},
                monitor);
}

std::vector<double> Standardised::predict(const FeatureRows& rows) const {
    return restored(inner_->predict({features_(rows), rows.width}));
}

std::vector<double> Standardised::quantiles(const FeatureRows& rows,
                                            std::span<const double> levels) const {
    return restored(inner_->quantiles({features_(rows), rows.width}, levels));
}

std::vector<double> Standardised::restored(std::vector<double> scores) const {
    for (double& score : scores) score = target_.means.front() + score * target_.deviations.front();
    return scores;
}

}  // namespace digestwin
