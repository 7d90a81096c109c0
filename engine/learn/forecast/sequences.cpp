#include "learn/forecast/sequences.h"

#include <algorithm>
#include <cmath>

#include "learn/forecast/physics_limits.h"
#include "learn/metrics.h"

namespace digestwin {
namespace {

double typicalDeparture(const KnownSeries& series, int lastRow) {
    std::vector<double> squares;
    for (int row = 0; row <= lastRow; ++row)
        squares.push_back(std::pow(series[row] - series.meanAt(row, Memory::Month), 2));
    const double typical = std::sqrt(meanOf(squares));
    // A column that has never varied has nothing to teach, and reads as zero.
    return typical > 1e-9 * std::abs(series.meanAt(lastRow, Memory::Month)) ? typical : kMissing;
}

/// Where each kind of value lies in a step. The columns come first.
struct Layout {
    explicit Layout(const LogView& view)
        : planned(1 + view.feedCount() + view.inputCount()),
          measured(planned + (view.feedPlanKnown() ? view.feedCount() : 0)),
          baseline(measured + 1),
          ceiling(baseline + 1),
          stability(ceiling + 1),
          weekdays(stability + 1),
          reactors(weekdays + 7),
          width(reactors + view.reactorCount() - 1) {}

    std::size_t planned;
    std::size_t measured;  ///< Whether the day has a target.
    std::size_t baseline;
    std::size_t ceiling;    ///< How near the baseline is to it.
    std::size_t stability;  ///< How near VFA/ALK is to Warning.
    std::size_t weekdays;
    std::size_t reactors;
    std::size_t width;
};

float scaled(double departure, double scale) {
    constexpr double kFarthest = 5;
    const double value = departure / scale;
    return std::isnan(value) ? 0 : static_cast<float>(std::clamp(value, -kFarthest, kFarthest));
}

}  // namespace

SequenceEncoder::SequenceEncoder(const LogView& history, int windowDays) : windowDays_(windowDays) {
    // An input is less likely to matter than gas or feed, so it starts with less of a voice.
    constexpr double kInputDamping = 4;
    for (const KnownSeries& column : history.columns()) {
        scales_.push_back(typicalDeparture(column, history.origin()) *
                          (scales_.size() > history.feedCount() ? kInputDamping : 1));
    }
}

Sequences SequenceEncoder::shapeFor(const LogView& view) const {
    return {.steps = windowDays_ + view.horizon() - 1,
            .width = static_cast<int>(Layout(view).width),
            .outputs = view.horizon()};
}

void SequenceEncoder::append(const LogView& view, const Path& baseline,
                             Sequences& sequences) const {
    const Layout layout(view);
    const std::vector<KnownSeries> columns = view.columns();
    const int origin = view.origin();
    const Path ceilings = ceilingsOf(view);
    std::vector<double> levels;
    for (const KnownSeries& column : columns)
        levels.push_back(column.meanAt(origin, Memory::Month));

    for (int row = origin - windowDays_ + 1; row < origin + view.horizon(); ++row) {
        sequences.values.resize(sequences.values.size() + layout.width);
        const std::span step = std::span(sequences.values).last(layout.width);
        for (std::size_t i = 0; i < columns.size() && row <= origin; ++i) {
            const int life = i > view.feedCount() ? LogView::kInputLifeDays : 1;
            step[i] = scaled(columns[i].heldAt(row, life) - levels[i], scales_.at(i));
        }
        for (std::size_t i = 1; i <= layout.measured - layout.planned; ++i)
            step[layout.planned + i - 1] = scaled(columns[i][row + 1] - levels[i], scales_[i]);
        step[layout.measured] = std::isnan(view.target()[row]) ? 0 : 1;
        if (row >= origin) {
            const double expected = baseline[row - origin];
            step[layout.baseline] = scaled(expected - levels[0], scales_[0]);
            step[layout.ceiling] =
                std::max(0.0F, scaled(expected - ceilings[row - origin] + scales_[0], scales_[0]));
        }
        const double ratio =
            view.vfaOverAlkalinity().heldAt(std::min(row, origin), LogView::kInputLifeDays);
        step[layout.stability] =
            std::max(0.0F, scaled(ratio - view.warningRatio() / 2, view.warningRatio()));
        step[layout.weekdays + view.weekdayAt(row + 1)] = 1;
        if (view.reactor() > 0) step[layout.reactors + view.reactor() - 1] = 1;
    }
}

std::vector<Contribution> SequenceEncoder::describe(const LogView& view) {
    const Layout layout(view);
    const int origin = view.origin();
    const int ahead = origin + view.horizon();
    std::vector<Contribution> values;
    for (const KnownSeries& column : view.columns()) {
        values.push_back({column.name() + ", window", 0,
                          column.meanAt(ahead, Memory::Days) - column.meanAt(origin, Memory::Month),
                          column.unit()});
    }
    for (std::size_t i = 1; i <= layout.measured - layout.planned; ++i) values.push_back(values[i]);
    values.resize(layout.ceiling, Contribution(values.front()));
    values.push_back({"Ceiling", 0, ceilingsOf(view).back(), view.target().unit()});
    values.push_back(
        {"VFA/ALK", 0, view.vfaOverAlkalinity().heldAt(origin, LogView::kInputLifeDays)});
    values.resize(layout.reactors, {"Weekday", 0, view.weekdayAt(ahead) + 1.0});
    values.resize(layout.width, {"Reactor", 0, 0});
    return values;
}

}  // namespace digestwin
