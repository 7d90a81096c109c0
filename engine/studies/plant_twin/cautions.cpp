#include "studies/plant_twin/cautions.h"

#include <algorithm>

#include "audit/stability.h"
#include "core/text.h"
#include "studies/plant_warnings.h"

namespace digestwin {
namespace {

constexpr int kOldestGasDays = 4;
constexpr int kWeek = 7;
constexpr int kMonth = 28;

std::optional<int> lastDayOf(std::span<const double> values) {
    for (auto day = static_cast<int>(values.size()) - 1; day >= 0; --day) {
        if (!std::isnan(values[day])) return day;
    }
    return std::nullopt;
}

/// The worst of each digester's latest VFA/ALK, if that is recent and not Stable.
void leadWithLaboratory(Findings& findings, const TwinOptions& options, const Scenario& scenario,
                        const Branch& now) {
    std::vector<std::string> notes;  // The import has said them.
    const Table ratios =
        vfaOverAlkalinityOf(options.log, proposeDigesters(options.log, notes), notes);
    Finding worst;
    std::string place;
    for (const Column& ratio : ratios.columns) {
        const auto row = lastDayOf(ratio.values);
        if (!row || ratios.days[*row] < ratios.days.back() - kMonth ||
            ratio.values[*row] <= worst.value ||
            (!options.reactor.empty() && ratio.name != options.reactor))
            continue;
        const double value = ratio.values[*row];
        worst = {ratios.days[*row], stabilityOf(value, StabilityLimits(scenario.parameters)),
                 value};
        place = ratio.name;
    }
    if (worst.severity == Severity::Stable) return;
    const bool missed =
        (worst.severity == Severity::Critical ? now.criticalChance : now.warningChance).back() <
        0.5;
    findings.headline = fmt::format("{} is already {}", place, nameOf(worst.severity));
    findings.decision = fmt::format(
        "{}: its VFA/ALK was {} on {}. {}{}", findings.headline, formatNumber(worst.value, 2),
        formatDay(worst.day, ratios.calendar),
        missed
            ? "The twin does not reproduce that, so go by the laboratory, and not by its chances. "
            : "",
        findings.decision);
}

/// Of series that stop before the log does, or that the filter could not follow to their end.
std::string onMeasurements(const PlantRecord& record, const CaughtUp& today) {
    std::string text;
    for (std::size_t i = 0; i < record.measured.size(); ++i) {
        const Measured& measured = record.measured[i];
        const auto day = lastDayOf(measured.values);
        if (!day || (!isGas(measured.role) && measured.role != Role::Vfa)) continue;
        const std::string date = formatDay(record.firstDay + *day, record.calendar);
        if (*day < std::max(today.firstDay,
                            record.days() - (isGas(measured.role) ? kOldestGasDays : kMonth))) {
            text += fmt::format(" {} has no value since {}.", inQuotes(measured.name), date);
        } else if (const double own = today.readings[i].p50[*day - today.firstDay];
                   std::abs(measured.judged(own) - measured.judged(measured.values[*day])) >
                   std::log(1.8)) {
            text += fmt::format(" {} was {} on {}, but the twin has {}, so they may be far off.",
                                inQuotes(measured.name), formatNumber(measured.values[*day], 3),
                                date, formatNumber(own, 3));
        }
    }
    if (std::ranges::count(record.measured, Role::Vfa, &Measured::role) == 0)
        text += " No VFA is measured, so the chances rest on the model alone.";
    return text;
}

std::string onFeed(const PlantRecord& record) {
    const int days = std::min(kMonth, record.days());
    double month = 0;
    double week = 0;
    int bridged = 0;
    for (int day = record.days() - days; day < record.days(); ++day) {
        month += record.flowOn(day) / days;
        if (day >= record.days() - kWeek) week += record.flowOn(day) / kWeek;
        if (record.isBridged(day)) ++bridged;
    }
    if (bridged > kWeek)
        return fmt::format(
            " The feed is a guess on {} of the last {} days. Check the last date, and write 0 "
            "where nothing was fed.",
            bridged, days);
    if (std::abs(week - month) <= 0.2 * month) return {};
    return fmt::format(
        " These take the {} m³/d of the last four weeks, but the last week had {}: for that, try "
        "load={:+.0f}%.",
        formatNumber(month, 3), formatNumber(week, 3), 100 * (week / month - 1));
}

}  // namespace

void addCautions(Findings& findings, const TwinOptions& options, const TiedTwin& twin,
                 const CaughtUp& today, std::span<const WhatIf> whatIfs, const Branch& now) {
    constexpr double kFarFactor = 1.6;
    constexpr double kSafeWarming = 5;
    if (std::ranges::any_of(today.factors, [](const Fan& factor) {
            return std::abs(std::log(factor.p50.back())) > std::log(kFarFactor);
        }))
        findings.decision +=
            " The filter had to move this twin far, so calibrate it on recent days before you "
            "trust that.";
    findings.decision += onMeasurements(twin.record, today) + onFeed(twin.record);
    const double logged = twin.record.celsius.usual.back();
    const double celsius = std::isnan(logged) ? twin.scenario.parameters["T_tank"] : logged;
    if (std::ranges::any_of(whatIfs, [&](const WhatIf& own) {
            const ParameterSet& set = own.scenario.parameters;
            return own.ownTemperature && set.whole("T_response") == 0 &&
                   set["T_tank"] > celsius + kSafeWarming;
        }))
        findings.decision +=
            " This twin only gains from heat, where a real plant can fail: add "
            "T_response=mesophilic to that what-if.";
    leadWithLaboratory(findings, options, twin.scenario, now);
}

}  // namespace digestwin
