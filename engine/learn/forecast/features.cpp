#include "learn/forecast/features.h"

#include <cmath>

#include <fmt/format.h>

#include "learn/lag_features.h"

namespace digestwin {
namespace {

// Each feed has two groups after these.
enum Group : std::uint8_t { OfTarget, OfResponse, OfInputs, OfWeekday, OfReactor, FirstFeed };

/// What a feature shows. Its name is made only when it is read.
struct Feature {
    int group = 0;
    std::string_view column;
    std::string_view unit;
    std::string_view what;
    int daysBeforeForecast = -1;

    [[nodiscard]] std::string name() const {
        const std::string subject =
            daysBeforeForecast >= 0 ? lagName(column, daysBeforeForecast) : std::string(column);
        return what.empty() ? subject : fmt::format("{}, {}", subject, what);
    }
};

template <class Visit>
void visitTarget(const LogView& view, int lead, const Visit& visit) {
    const KnownSeries target = view.target();
    const int origin = view.origin();
    const double last = view.lastTarget();
    const auto add = [&](std::string_view what, int daysBefore, double value) {
        visit(Feature{OfTarget, target.name(), target.unit(), what, daysBefore}, value - last);
    };
    for (const int back : {1, 2}) add({}, lead + back, target.heldAt(origin - back));
    add("2-day mean", -1, target.meanAt(origin, Memory::Days));
    add("7-day mean", -1, target.meanAt(origin, Memory::Week));
    add("30-day mean", -1, target.meanAt(origin, Memory::Month));
    visit(Feature{OfResponse, "Feed response less the last gas", target.unit()},
          view.responsePath()[lead - 1] - last);
}

template <class Visit>
void visitFeed(const LogView& view, std::size_t index, int lead, const Visit& visit) {
    const KnownSeries feed = view.feed(index);
    const int origin = view.origin();
    const int ahead = origin + lead;
    const int group = FirstFeed + 2 * static_cast<int>(index);
    const double usual = feed.meanAt(origin, Memory::Month);
    const auto add = [&](std::string_view what, int daysBefore, double value) {
        visit(Feature{group, feed.name(), feed.unit(), what, daysBefore}, value - usual);
    };
    // Gas may rise less than in step with the feed. Its root allows that, under the same name.
    const auto addDay = [&](int row) {
        add({}, ahead - row, feed[row]);
        visit(Feature{group + 1, feed.name(), feed.unit(), {}, ahead - row},
              std::sqrt(feed[row]) - std::sqrt(usual));
    };
    addDay(origin);
    addDay(origin - 1);
    add("2-day mean", -1, feed.meanAt(origin, Memory::Days));
    add("7-day mean", -1, feed.meanAt(origin, Memory::Week));
    if (!view.feedPlanKnown()) return;
    addDay(ahead);
    if (view.horizon() == 1) return;
    add({}, 1, feed[ahead - 1]);
    add("planned 2-day mean", -1, feed.meanAt(ahead, Memory::Days));
    add("planned 7-day mean", -1, feed.meanAt(ahead, Memory::Week));
}

/// Calls visit(feature, value) for each feature.
template <class Visit>
void forEachFeature(const LogView& view, int lead, const Visit& visit) {
    const int origin = view.origin();
    visitTarget(view, lead, visit);
    for (std::size_t i = 0; i < view.feedCount(); ++i) visitFeed(view, i, lead, visit);
    for (std::size_t i = 0; i < view.inputCount(); ++i) {
        const KnownSeries input = view.input(i);
        visit(Feature{OfInputs, input.name(), input.unit(), "last known"},
              input.heldAt(origin, LogView::kInputLifeDays) - input.meanAt(origin, Memory::Month));
    }
    for (int weekday = 0; weekday < 7; ++weekday)
        visit(Feature{OfWeekday, "Weekday"}, view.weekdayAt(origin + lead) == weekday ? 1.0 : 0.0);
    for (int other = 1; other < view.reactorCount(); ++other)
        visit(Feature{OfReactor, "Reactor"}, view.reactor() == other ? 1.0 : 0.0);
}

}  // namespace

void appendFeatures(const LogView& view, int lead, std::vector<double>& values) {
    forEachFeature(view, lead, [&](const Feature&, double value) { values.push_back(value); });
}

std::vector<int> featureGroups(const LogView& view) {
    std::vector<int> groups;
    forEachFeature(view, 1,
                   [&](const Feature& feature, double) { groups.push_back(feature.group); });
    return groups;
}

std::vector<Contribution> describeFeatures(const LogView& view) {
    std::vector<Contribution> features;
    forEachFeature(view, view.horizon(), [&](const Feature& feature, double value) {
        if (feature.group == OfWeekday) value = view.weekdayAt(view.origin() + view.horizon()) + 1;
        features.push_back({feature.name(), 0, value, std::string(feature.unit)});
    });
    return features;
}

}  // namespace digestwin
