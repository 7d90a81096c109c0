#include "studies/sensor/alarms.h"

#include <algorithm>
#include <cmath>

#include "audit/stability.h"
#include "core/text.h"

namespace digestwin {
namespace {

StabilityLimits limitsOf(const ParameterSet& settings) {
    ParameterSet limits(stabilityParameters());
    for (const char* key : {"vfa_alk_warning", "vfa_alk_critical"}) limits.set(key, settings[key]);
    return StabilityLimits(limits);
}

}  // namespace

AlarmRule::AlarmRule(const SensorOptions& options, const SensorFrame& frame, double overload)
    : mgPerUnit_(
          std::ranges::any_of(frame.rows, [](const auto& row) { return row.knownAlkalinity > 0; })
              ? frame.mgPerUnit
              : kMissing),
      limits_(limitsOf(options.settings)),
      heading_{.check = "VFA/ALK",
               .thresholdName = "Warning from",
               .criticalThreshold = limits_.critical} {
    if (byRatio()) return;
    heading_ = {.check = "Overload", .unit = frame.target.unit, .thresholdName = "Overload from"};
    limits_.warning = overload;
    limits_.critical = INFINITY;
}

std::optional<Finding> AlarmRule::judge(int day, double vfa, double alkalinity) const {
    const double value = byRatio() ? vfa * mgPerUnit_ / alkalinity : vfa;
    if (std::isnan(value)) return std::nullopt;
    return Finding{day, stabilityOf(value, limits_), value, limits_.warning, value};
}

std::vector<Episode> AlarmRule::episodesOf(const std::string& reactor,
                                           std::vector<Finding> findings) const {
    std::erase_if(findings, [](const Finding& own) { return own.severity == Severity::Stable; });
    Episode heading = heading_;
    heading.place = reactor;
    return joinEpisodes(heading, findings, kLongestSampleGap);
}

AlarmScore::AlarmScore(const AlarmRule& rule, const SensorFrame& frame,
                       const SensorFrame::Places& places, std::span<const double> values) {
    constexpr int kWeek = kLongestSampleGap;
    std::vector<std::vector<Finding>> measured(frame.reactors.size());
    std::vector<std::vector<Finding>> sensed(frame.reactors.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        const SensorFrame::Row& row = frame.rows[places[i]];
        if (const auto finding = rule.judge(row.day, row.target, row.alkalinity))
            measured[row.reactor].push_back(*finding);
        if (const auto finding = rule.judge(row.day, values[i], row.knownAlkalinity))
            sensed[row.reactor].push_back(*finding);
    }
    for (std::size_t reactor = 0; reactor < measured.size(); ++reactor) {
        const auto between = [](const std::vector<Finding>& all, int first, int last) {
            return std::span(std::ranges::lower_bound(all, first, {}, &Finding::day),
                             std::ranges::upper_bound(all, last, {}, &Finding::day));
        };
        const auto alarming = [](const Finding& own) { return own.severity != Severity::Stable; };
        const std::string& name = frame.reactors[reactor];
        for (const Episode& episode : rule.episodesOf(name, measured[reactor])) {
            const std::span near =
                between(sensed[reactor], episode.firstDay - kWeek, episode.lastDay);
            Case& own = cases.emplace_back(Case{episode});
            if (const auto first = std::ranges::find_if(near, alarming); first != near.end()) {
                own.alarmDay = first->day;
                own.leadDays = episode.firstDay + frame.labAge - first->day;
            }
        }
        const std::vector<Episode> own = rule.episodesOf(name, sensed[reactor]);
        for (const Episode& alarm : own) {
            const std::span near =
                between(measured[reactor], alarm.firstDay - kWeek, alarm.lastDay + kWeek);
            if (!near.empty() && std::ranges::none_of(near, alarming)) ++falseAlarms;
        }
        mergeEpisodes(alarms, own);
    }
}

Sheet sheetOf(const std::vector<Episode>& episodes, Calendar calendar) {
    Sheet sheet{.id = "warnings", .title = "The sensor's warnings"};
    // The last is for simulations.
    for (const char* heading : std::span(Episode::kHeadings).first(Episode::kHeadings.size() - 1))
        sheet.headings.push_back({folded(heading), heading});
    for (const Episode& episode : episodes) {
        const std::vector<std::string> cells = episode.cells(calendar);
        sheet.rows.emplace_back(cells.begin(), cells.end() - 1);
    }
    if (episodes.empty()) sheet.finding = "None.";
    return sheet;
}

}  // namespace digestwin
