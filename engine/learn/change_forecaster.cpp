#include "learn/change_forecaster.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "learn/lag_features.h"

namespace digestwin {
namespace {

constexpr int kWeek = 7;
constexpr int kMonth = 28;

/// What a feature shows: a column on one day, or something else of it.
struct Feature {
    std::string_view column;
    std::string_view what;
    int daysBeforeForecast = -1;

    [[nodiscard]] std::string name() const {
        if (daysBeforeForecast >= 0) return lagName(column, daysBeforeForecast);
        return what.empty() ? std::string(column) : fmt::format("{}, {}", column, what);
    }
};

/// Calls visit(feature, value) for each feature of the forecast from `view`.
template <class Visit>
void forEachFeature(const LogView& view, const Visit& visit) {
    const int origin = view.origin();
    const int ahead = origin + view.horizon();
    const auto onRow = [&](const KnownSeries& series, int row, double level) {
        visit(Feature{series.name(), {}, ahead - row}, series[row] - level);
    };

    const KnownSeries target = view.target();
    const double last = target.latest();
    const int weeksBack = (view.horizon() + kWeek - 1) / kWeek;
    onRow(target, origin - 1, last);
    onRow(target, origin - 2, last);
    visit(Feature{target.name(), "same weekday"}, target[ahead - kWeek * weeksBack] - last);
    visit(Feature{target.name(), "7-day mean"}, target.mean(origin, kWeek) - last);
    visit(Feature{target.name(), "28-day mean"}, target.mean(origin, kMonth) - last);

    for (const KnownSeries& feed : view.feeds()) {
        const double usual = feed.mean(origin, kMonth);
        onRow(feed, origin, usual);
        onRow(feed, origin - 1, usual);
        visit(Feature{feed.name(), "7-day mean"}, feed.mean(origin, kWeek) - usual);
        if (!view.feedPlanKnown()) continue;
        onRow(feed, ahead, usual);
        if (view.horizon() == 1) continue;
        onRow(feed, ahead - 1, usual);
        visit(Feature{feed.name(), "planned mean"}, feed.mean(ahead, view.horizon()) - usual);
    }
    for (const KnownSeries& input : view.inputs()) {
        visit(Feature{input.name(), "last known"},
              input.latest(2 * kWeek) - input.mean(origin, kMonth));
    }
    for (int weekday = 0; weekday < kWeek; ++weekday) {
        visit(Feature{"Weekday"}, weekdayOf(view.forecastDay()) == weekday ? 1.0 : 0.0);
    }
}

void appendFeatures(const LogView& view, std::vector<double>& values) {
    forEachFeature(view, [&](const Feature&, double value) { values.push_back(value); });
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

SavedModel ChangeForecaster::save() const {
    return {.kind = kKind, .parts = {persistence_.save(), regressor_->save()}};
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
    forEachFeature(view, [&](const Feature& feature, double) {
        // The seven weekdays are one feature to a reader.
        std::string name = feature.name();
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
