// What the sensor said on the days that were held out, and what its alarms were worth.
#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/text.h"
#include "studies/sensor/exhibits.h"
#include "studies/sensor/readout.h"

namespace digestwin {
namespace {

/// Its rows are in the order of the frame.
Sheet estimatesOf(const SensorEvidence& evidence, SensorFrame::Places& places) {
    const auto& [options, frame, benchmark, overload] = evidence;
    const AlarmRule rule(options, frame, overload);
    ReadoutWriter writer(frame, rule, evidence.model().readsHistory);
    const auto& folds = benchmark.splits.tests.at(static_cast<std::size_t>(options.protocol));
    std::map<std::size_t, std::size_t> rowOf;
    std::size_t outside = 0;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        writer.learntFrom(frame, folds[fold].training);
        const Trial::Part& part = evidence.trial().parts[fold];
        for (std::size_t i = 0; i < part.places.size(); ++i) {
            const std::size_t place = part.places[i];
            rowOf[place] = writer.sheet().rows.size();
            const bool inTime = options.protocol == Protocol::Time;
            if (!writer
                     .add(place, part.estimates[i].value,
                          inTime ? benchmark.halfWidths[place] : kMissing)
                     .empty())
                ++outside;
        }
    }
    Sheet sheet = writer.sheet();
    for (const auto& [place, row] : rowOf) {
        sheet.rows[places.size()] = writer.sheet().rows[row];
        places.push_back(place);
    }
    if (outside > 0)
        sheet.finding =
            fmt::format("{} of {} rows are outside the training range.", outside, places.size());
    return sheet;
}

Figure timeFigure(const SensorEvidence& evidence, const Sheet& estimates,
                  const SensorFrame::Places& places, std::size_t reactor) {
    const SensorFrame& frame = evidence.frame;
    std::vector<int> days;
    Series laboratory{.name = "Laboratory", .mark = Mark::Points};
    for (const std::size_t place : places) {
        const SensorFrame::Row& row = frame.rows[place];
        if (row.reactor != reactor) continue;
        days.push_back(row.day);
        if (std::isnan(row.target)) continue;
        laboratory.x.push_back(row.day);
        laboratory.y.push_back(row.target);
    }
    const Sheet own = estimates.where("reactor", frame.reactors[reactor]);
    Figure figure{.id = fmt::format("estimates-{}", reactor + 1),
                  .title = fmt::format("Sensor and laboratory: {}", frame.reactors[reactor]),
                  .x = frame.timed ? Axis::time(frame.calendar) : Axis{"Row"},
                  .y = evidence.targetAxis(frame.label),
                  .series = {lineOverDays("Sensor", days, own.numbers("predicted"), 1), laboratory},
                  .guides = {{Guide::Kind::Horizontal, evidence.overload, "Overload"}}};
    if (evidence.options.protocol == Protocol::Time) {
        figure.series.insert(
            figure.series.begin(),
            areaOverDays("90 % interval", days, own.numbers("lower"), own.numbers("upper"), 1));
    }
    return figure;
}

/// The rows that have a target, without the columns that are words.
Sheet predictionsOf(const Sheet& estimates, bool severalReactors) {
    constexpr std::ptrdiff_t kColumns = 6;
    Sheet sheet{"predictions",
                "Predictions",
                {},
                {estimates.headings.begin(), estimates.headings.begin() + kColumns}};
    for (const auto& row : estimates.rows) {
        if (std::isnan(std::get<double>(row[2]))) continue;
        auto& cells = sheet.rows.emplace_back(row.begin(), row.begin() + kColumns);
        if (!severalReactors) cells.erase(cells.begin() + 1);
    }
    if (!severalReactors) sheet.headings.erase(sheet.headings.begin() + 1);
    return sheet;
}

}  // namespace

void addEstimates(Findings& findings, const SensorEvidence& evidence) {
    SensorFrame::Places places;
    Sheet estimates = estimatesOf(evidence, places);
    const std::size_t reactors = evidence.frame.reactors.size();
    findings.add(predictionsOf(estimates, reactors > 1), {.printed = false});
    for (std::size_t reactor = 0; reactor < reactors; ++reactor)
        findings.add(timeFigure(evidence, estimates, places, reactor),
                     {.section = "Estimates", .alternative = reactor > 0});
    findings.add(std::move(estimates), {.section = "Estimates", .row = 1, .printed = false});
}

void addAlarms(Findings& findings, const SensorEvidence& evidence) {
    const auto& [options, frame, benchmark, overload] = evidence;
    if (!frame.timed) return;
    const AlarmRule rule(options, frame, overload);
    Sheet scores{
        "alarms",
        "Alarms in later time",
        fmt::format(
            "An episode is a spell in which the laboratory found {}. It is caught if an alarm "
            "stood in it or in the week before. The lead is over the day on which its first "
            "sample was {} days old.",
            rule.byRatio() ? "VFA/ALK not Stable" : "an overload", options.labAge()),
        {{"model", "Model"},
         {"episodes", "Episodes"},
         {"caught", "Caught"},
         {"false_alarms", "False alarms"},
         {"lead_days", "Median lead (d)"}}};
    Sheet episodes{"episodes",
                   "The laboratory's episodes",
                   {},
                   {{"reactor", "Reactor"},
                    {"state", "State"},
                    {"from", "From"},
                    {"to", "To"},
                    {"alarm_on", "First alarm"},
                    {"lead_days", "Lead (d)"}}};
    Sheet warnings;
    for (std::size_t model = 0; model < benchmark.lineup.models.size(); ++model) {
        SensorFrame::Places places;
        std::vector<double> values;
        benchmark.under(Protocol::Time)[model].forEach(
            [&](std::size_t place, const Sensor::Estimate& own) {
                places.push_back(place);
                values.push_back(own.value);
            });
        const AlarmScore score(rule, frame, places, values);
        std::vector<double> leads;
        for (const auto& [episode, alarmDay, leadDays] : score.cases) {
            if (alarmDay) leads.push_back(leadDays);
            if (model != benchmark.chosen) continue;
            episodes.rows.push_back({episode.place, std::string(nameOf(episode.worst.severity)),
                                     cellOfDay(episode.firstDay, frame.calendar),
                                     cellOfDay(episode.lastDay, frame.calendar),
                                     alarmDay ? cellOfDay(*alarmDay, frame.calendar) : "missed",
                                     leadDays});
        }
        scores.rows.push_back(
            {benchmark.lineup.models[model].name, static_cast<double>(score.cases.size()),
             static_cast<double>(leads.size()), 1.0 * score.falseAlarms, quantileOf(leads, 0.5)});
        if (model == benchmark.chosen) warnings = sheetOf(score.alarms, frame.calendar);
    }
    findings.add(std::move(scores), {.section = "Alarms"});
    findings.add(std::move(warnings), {.section = "Alarms", .row = 1, .printed = false});
    findings.add(std::move(episodes),
                 {.section = "Alarms", .row = 1, .alternative = true, .printed = false});
}

}  // namespace digestwin
