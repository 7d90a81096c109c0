#include "learn/forecast/residual_forecaster.h"

#include <algorithm>
#include <cmath>

#include "learn/forecast/features.h"

namespace digestwin {

ResidualForecaster::ResidualForecaster(const SavedModel& saved) {
    saved.require(saved.parts.size() >= 2);
    baseline_ = FeedResponseForecaster(saved.parts.front());
    for (const SavedModel& part : std::span(saved.parts).subspan(1))
        regressors_.push_back(loadRegressor(part));
}

SavedModel ResidualForecaster::save() const {
    SavedModel saved{.kind = kKind, .parts = {baseline_.save()}};
    for (const auto& regressor : regressors_) saved.parts.push_back(regressor->save());
    return saved;
}

void ResidualForecaster::fit(const LogView& history, const Monitor& monitor) {
    baseline_.fit(history, monitor);
    const std::vector<int> groups = featureGroups(history);
    regressors_.clear();
    for (int lead = 1; lead <= history.horizon(); ++lead) {
        std::vector<double> features;
        std::vector<double> residuals;
        forEachPastOrigin(history, 0, [&](const LogView& outcomes, const LogView& view) {
            const double outcome = outcomes.target()[view.origin() + lead];
            if (std::isnan(outcome)) return;
            appendFeatures(view, lead, features);
            residuals.push_back(outcome - view.responsePath()[lead - 1]);
        });
        regressors_.push_back(factory_());
        regressors_.back()->fit({{features, groups.size()}, residuals, groups},
                                lead == history.horizon() ? monitor : monitor.silent());
    }
}

Path ResidualForecaster::forecast(const LogView& view) const {
    Path path = baseline_.forecast(view);
    std::vector<double> row;
    for (int lead = 1; lead <= view.horizon(); ++lead) {
        row.clear();
        appendFeatures(view, lead, row);
        const double residual = regressors_.at(lead - 1)->predict({row, row.size()}).front();
        path[lead - 1] = std::max(0.0, path[lead - 1] + residual);
    }
    return path;
}

ExplainedForecast ResidualForecaster::explain(const LogView& view) const {
    std::vector<double> row;
    appendFeatures(view, view.horizon(), row);
    const Attributions residual = farthest().explain({row, row.size()});

    ExplainedForecast result = baseline_.explain(view);
    result.base += residual.bases.front();
    auto shap = residual.values.begin();
    for (Contribution& feature : describeFeatures(view)) {
        feature.shap = *shap++;
        result.add(std::move(feature));
    }
    result.floorAtZero();
    return result;
}

}  // namespace digestwin
