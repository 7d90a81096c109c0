#include "studies/sensor/readout.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/text.h"
#include "learn/metrics.h"

namespace digestwin {

Sheet::Cell cellOfDay(int day, Calendar calendar) {
    if (calendar == Calendar::Dates) return formatDay(day, calendar);
    return static_cast<double>(day);
}

ReadoutWriter::ReadoutWriter(const SensorFrame& frame, const AlarmRule& rule, bool readsHistory)
    : frame_(frame),
      rule_(rule),
      readsHistory_(readsHistory),
      sheet_{.id = "estimates", .title = "Estimates"} {
    sheet_.headings = {{"time", frame.calendar == Calendar::Dates ? "Date" : "Day"},
                       {"reactor", "Reactor"},
                       {"observed", "Laboratory"},
                       {"predicted", withUnit("Estimate", frame.target.unit)},
                       {"lower", "90 % from"},
                       {"upper", "to"}};
    if (rule.byRatio()) sheet_.headings.push_back({"vfa_alk", "VFA/ALK"});
    sheet_.headings.push_back({"state", "State"});
    if (readsHistory) sheet_.headings.push_back({"anchor_time", "Anchored on"});
    sheet_.headings.push_back({"outside_training", "Outside the training range"});
}

void ReadoutWriter::learntFrom(const SensorFrame& frame, const SensorFrame::Places& places) {
    const SampleSet learnt = Samples(frame.readings).select(frame.teaching(places));
    ranges_.clear();
    for (std::size_t i = 0; i <= frame.inputs.size(); ++i) {
        const std::vector<double> values =
            i < frame.inputs.size() ? learnt.features().column(i) : learnt.targets;
        ranges_.emplace_back(quantileOf(values, 0), quantileOf(values, 1));
    }
}

std::string ReadoutWriter::add(std::size_t place, double value, double halfWidth) {
    const SensorFrame::Row& row = frame_.rows[place];
    std::vector<std::string> outside;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        const bool input = i < frame_.inputs.size();
        const double own = input ? frame_.inputs[i].values[place] : value;
        if (const auto [lowest, highest] = ranges_[i]; own < lowest || own > highest) {
            outside.push_back(fmt::format(
                "{} is {}, and was {} to {}", input ? frame_.inputs[i].name : "The estimate",
                formatNumber(own), formatNumber(lowest), formatNumber(highest)));
        }
    }
    const auto finding = rule_.judge(row.day, value, row.knownAlkalinity);
    const double lower = value - halfWidth;
    std::vector<Sheet::Cell> cells{cellOfDay(row.day, frame_.calendar),
                                   frame_.reactors[row.reactor],
                                   row.target,
                                   value,
                                   ranges_.back().first >= 0 ? std::max(lower, 0.0) : lower,
                                   value + halfWidth};
    if (rule_.byRatio()) cells.emplace_back(finding ? finding->value : kMissing);
    cells.emplace_back(std::string(finding ? nameOf(finding->severity) : "No alkalinity"));
    if (readsHistory_)
        cells.push_back(row.anchorDay ? cellOfDay(*row.anchorDay, frame_.calendar) : kMissing);
    cells.emplace_back(joined(outside, "; "));
    sheet_.rows.push_back(std::move(cells));
    return joined(outside, "; ");
}

}  // namespace digestwin
