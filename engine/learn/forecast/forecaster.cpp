#include "learn/forecast/forecaster.h"

#include <algorithm>

#include "learn/metrics.h"

namespace digestwin {

void ExplainedForecast::add(Contribution part) {
    const auto same = std::ranges::find(parts, part.feature, &Contribution::feature);
    if (same == parts.end()) {
        parts.push_back(std::move(part));
    } else {
        same->shap += part.shap;
    }
}

void ExplainedForecast::floorAtZero() {
    double sum = base;
    for (const Contribution& part : parts) sum += part.shap;
    add({"Floor at zero", std::max(0.0, -sum)});
}

Persistence::Persistence(const SavedModel& saved) {
    saved.require(saved.numbers.size() == 1);
    usual_ = saved.numbers.front();
}

void Persistence::fit(const LogView& history, const Monitor& /*monitor*/) {
    usual_ = meanOf(history.target().values());
}

Path Persistence::forecast(const LogView& view) const {
    return Path(view.horizon(), view.lastTarget());
}

ExplainedForecast Persistence::explain(const LogView& view) const {
    const double last = view.lastTarget();
    return {usual_,
            {{view.target().name() + ", last known", last - usual_, last, view.target().unit()}}};
}

}  // namespace digestwin
