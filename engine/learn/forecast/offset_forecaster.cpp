#include "learn/forecast/offset_forecaster.h"

#include <algorithm>

#include "learn/metrics.h"

namespace digestwin {

OffsetForecaster::OffsetForecaster(const SavedModel& saved) : offsets_(saved.numbers) {
    saved.require(saved.parts.size() == 1);
    inner_ = loadForecaster(saved.parts.front());
}

void OffsetForecaster::fit(const LogView& history, const Monitor& monitor) {
    std::vector<std::vector<double>> errors(history.horizon());
    for (int origin = std::max(0, history.origin() - 365); origin < history.origin(); ++origin) {
        monitor.throwIfCancelled();
        const LogView view = history.rewoundTo(origin);
        if (std::isnan(view.lastTarget())) continue;
        const Path path = inner_->forecast(view);
        for (int lead = 1; lead <= history.horizon(); ++lead)
            errors[lead - 1].push_back(history.target()[origin + lead] - path[lead - 1]);
    }
    offsets_.clear();
    for (const std::vector<double>& own : errors)
        offsets_.push_back(std::isnan(meanOf(own)) ? 0 : meanOf(own));
}

Path OffsetForecaster::forecast(const LogView& view) const {
    Path path = inner_->forecast(view);
    for (std::size_t day = 0; day < path.size(); ++day)
        path[day] = std::max(0.0, path[day] + offsets_.at(day));
    return path;
}

ExplainedForecast OffsetForecaster::explain(const LogView& view) const {
    ExplainedForecast result = inner_->explain(view);
    result.base += offsets_.at(view.horizon() - 1);
    result.floorAtZero();
    return result;
}

}  // namespace digestwin
