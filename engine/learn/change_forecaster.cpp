#include "learn/change_forecaster.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace digestwin {
namespace {

constexpr int kWeek = 7;
constexpr int kMonth = 28;

/// Calls emit(column, what, value) for each feature of the forecast from `view`.
template <class Emit>
void forEachFeature(const LogView& view, const Emit& emit) {
    const int origin = view.origin();
    const int ahead = origin + view.horizon();

    const KnownSeries target = view.target();
    const double last = target.latest();
    const int weeksBack = (view.horizon() + kWeek - 1) / kWeek;
    emit(target.name(), "1 day before the origin", target[origin - 1] - last);
    emit(target.name(), "2 days before the origin", target[origin - 2] - last);
    emit(target.name(), "same weekday", target[ahead - kWeek * weeksBack] - last);
    emit(target.name(), "7-day mean", target.mean(origin, kWeek) - last);
    emit(target.name(), "28-day mean", target.mean(origin, kMonth) - last);

    for (const KnownSeries& feed : view.feeds()) {
        const double usual = feed.mean(origin, kMonth);
        emit(feed.name(), "at the origin", feed[origin] - usual);
        emit(feed.name(), "1 day before the origin", feed[origin - 1] - usual);
        emit(feed.name(), "7-day mean", feed.mean(origin, kWeek) - usual);
        if (!view.feedPlanKnown()) continue;
        emit(feed.name(), "planned for the day", feed[ahead] - usual);
        if (view.horizon() == 1) continue;
        emit(feed.name(), "planned for the day before", feed[ahead - 1] - usual);
        emit(feed.name(), "planned mean", feed.mean(ahead, view.horizon()) - usual);
    }
    for (const KnownSeries& input : view.inputs()) {
        emit(input.name(), "last known", input.latest(2 * kWeek) - input.mean(origin, kMonth));
    }
    for (int weekday = 0; weekday < kWeek; ++weekday) {
        emit("Weekday", "", weekdayOf(view.forecastDay()) == weekday ? 1.0 : 0.0);
    }
}

void appendFeatures(const LogView& view, std::vector<double>& values) {
    forEachFeature(
        view, [&](std::string_view, std::string_view, double value) { values.push_back(value); });
}

}  // namespace

void ChangeForecaster::fit(const LogView& history, const Monitor& monitor) {
    persistence_.fit(history, monitor);
    std::vector<double> features;
    std::vector<double> changes;
    for (int origin = 0; origin + history.horizon() <= history.origin(); ++origin) {
        const double outcome = history.target()[origin + history.horizon()];
        if (std::isnan(outcome)) continue;
        const LogView view = history.rewoundTo(origin);
        const double change = outcome - persistence_.forecast(view);
        if (std::isnan(change)) continue;
        appendFeatures(view, features);
        changes.push_back(change);
    }
    regressor_->fit({{features, features.size() / changes.size()}, changes}, monitor);
}

double ChangeForecaster::forecast(const LogView& view) const {
    std::vector<double> row;
    appendFeatures(view, row);
    return std::max(0.0,
                    persistence_.forecast(view) + regressor_->predict({row, row.size()}).front());
}

ExplainedForecast ChangeForecaster::explain(const LogView& view) const {
    std::vector<double> row;
    appendFeatures(view, row);
    const Attributions change = regressor_->explain({row, row.size()});

    ExplainedForecast result = persistence_.explain(view);
    result.base += change.bases.front();
    auto value = change.values.begin();
    forEachFeature(view, [&](std::string_view column, std::string_view what, double) {
        // The seven weekdays are one feature to a reader.
        std::string name = what.empty() ? std::string(column) : fmt::format("{}, {}", column, what);
        if (name != result.names.back()) {
            result.names.push_back(std::move(name));
            result.values.push_back(0);
        }
        result.values.back() += *value++;
    });
    const double sum = std::reduce(result.values.begin(), result.values.end(), result.base);
    result.names.emplace_back("Floor at zero");
    result.values.push_back(std::max(0.0, -sum));
    return result;
}

}  // namespace digestwin
