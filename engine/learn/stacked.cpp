#include "learn/stacked.h"

#include <algorithm>
#include <functional>

namespace digestwin {

void Stacked::fit(const Samples& samples, const Monitor& monitor) {
    // The first does not see the rows on which the second validates, or they would flatter both.
    first_->fit(samples.slice(0, samples.holdOutStart()), monitor);
    std::vector<double> residuals = first_->predict(samples.features);
    std::ranges::transform(samples.targets, residuals, residuals.begin(), std::minus());
    second_->fit({samples.features, residuals}, monitor);
}

std::vector<double> Stacked::predict(const FeatureRows& rows) const {
    std::vector<double> sum = first_->predict(rows);
    std::ranges::transform(sum, second_->predict(rows), sum.begin(), std::plus());
    return sum;
}

SavedModel Stacked::save() const {
    return {.kind = kKind, .parts = {first_->save(), second_->save()}};
}

Attributions Stacked::explain(const FeatureRows& rows) const {
    Attributions sum = first_->explain(rows);
    const Attributions second = second_->explain(rows);
    std::ranges::transform(sum.bases, second.bases, sum.bases.begin(), std::plus());
    std::ranges::transform(sum.values, second.values, sum.values.begin(), std::plus());
    return sum;
}

}  // namespace digestwin
