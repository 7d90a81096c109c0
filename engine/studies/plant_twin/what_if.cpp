#include "studies/plant_twin/what_if.h"

#include <algorithm>
#include <ranges>

#include "audit/chemistry.h"
#include "audit/stability.h"
#include "core/error.h"
#include "core/text.h"
#include "core/threads.h"
#include "learn/metrics.h"
#include "process/assays.h"

namespace digestwin {
namespace {

constexpr std::array kChecks{"VFA/ALK", "pH", "free ammonia"};

/// "+30%" as 1.3.
double factorOf(std::string_view key, std::string_view text) {
    constexpr double kMostPercent = 2000;
    if (!text.ends_with('%') || text.find_last_of("+-") != 0)
        throw InputError("The change of {} is {}. Write it with its sign, as +30% or -20%.",
                         inQuotes(key), inQuotes(text));
    const double percent = (text.starts_with('-') ? -1 : 1) *
                           parseTypedNumber(trimmed(text.substr(1, text.size() - 2)), key);
    if (percent < -100 || percent > kMostPercent)
        throw InputError("{} cannot change by {} %. Use a change from -100% to +{}%.",
                         inQuotes(key), percent, kMostPercent);
    return 1 + percent / 100;
}

/// One member's days.
struct Future {
    std::vector<std::vector<double>> readings;
    std::vector<double> ratios;
    std::vector<Severity> worstSoFar;
    std::size_t firstCheck = kChecks.size();
};

class Judge {
public:
    explicit Judge(const Scenario& scenario)
        : tanks_(scenario.tanks()), stability_(scenario.parameters) {
        if (scenario.model->hasChemistry) chemistry_.emplace(scenario.parameters);
    }

    void addDay(const DaySolver& solver, Future& future) const {
        Severity worst = future.worstSoFar.empty() ? Severity::Stable : future.worstSoFar.back();
        double highest = 0;
        for (std::size_t tank = 0; tank < tanks_; ++tank) {
            const Observation<> seen = solver.observe(tank);
            const double ratio = assayOf(seen, Assay::VfaOverAlkalinity);
            highest = std::max(highest, ratio);
            std::array<Severity, kChecks.size()> states{stabilityOf(ratio, stability_)};
            if (chemistry_) {
                states[1] = severityOfPh(seen.ph, *chemistry_);
                states[2] = severityOfAmmonia(assayOf(seen, Assay::FreeAmmonia), *chemistry_);
            }
            const auto* const own = std::ranges::max_element(states);
            if (worst == Severity::Stable && *own != worst) future.firstCheck = own - states.data();
            worst = std::max(worst, *own);
        }
        future.ratios.push_back(highest);
        future.worstSoFar.push_back(worst);
    }

private:
    std::size_t tanks_;
    StabilityLimits stability_;
    std::optional<ChemistryLimits> chemistry_;
};

/// Whole weeks of the last half year, each four scaled to the flow and the load of the last four,
/// and at their temperature. Four alone would be too few to show how the feed varies.
std::vector<DayInput> usualWeeks(const WhatIf& whatIf, const PlantRecord& record) {
    constexpr int kMostMonths = 6;
    const int month = 7 * std::min(4, record.days() / 7);
    const DrivenTwin twin(whatIf.scenario, record);
    std::vector<DayInput> days;
    std::optional<std::pair<double, double>> recent;
    for (int back = 1; back <= std::min(kMostMonths, record.days() / month); ++back) {
        std::vector<DayInput> own;
        double flow = 0;
        double load = 0;
        for (int day = record.days() - back * month; std::ssize(own) < month; ++day) {
            DayInput& input = own.emplace_back(twin.inputOn(day, whatIf.amounts));
            input.celsius = record.celsius.usual.back();
            flow += input.flowM3PerDay;
            load += input.flowM3PerDay * input.codGPerL;
        }
        if (!recent) recent = {flow, load};
        if (recent->second == 0) return own;
        // A month of a very different feed says nothing of the present one.
        if (load < recent->second / 2 || load > 2 * recent->second) continue;
        for (DayInput& input : own) {
            input.flowM3PerDay *= recent->first / flow;
            input.codGPerL *= whatIf.strength * (recent->second / recent->first) / (load / flow);
            days.push_back(input);
        }
    }
    return days;
}

Future futureOf(TwinMember member, const CaughtUp& today, const WhatIf& whatIf,
                std::span<const DayInput> weeks, const PlantRecord& record, int days,
                const Monitor& monitor) {
    const Judge judge(whatIf.scenario);
    DrivenTwin twin(whatIf.scenario, record);
    twin.tanks.setStates(member.states);
    Future future{std::vector<std::vector<double>>(record.measured.size())};
    std::size_t week = 0;
    for (int lead = 0; lead < days; ++lead) {
        monitor.throwIfCancelled();
        if (lead % 7 == 0)
            week = static_cast<std::size_t>(member.random.uniform() *
                                            static_cast<double>(weeks.size())) /
                   7;
        DayInput input = weeks[7 * week + lead % 7];
        input.day = record.days() + lead;
        if (whatIf.ownTemperature) {
            // Without its heater, the plant cools from where it stands.
            const bool cools = lead == 0 && whatIf.scenario.parameters.whole("heater") == 0;
            if (!cools) input.celsius = kMissing;
            if (cools && std::isnan(input.celsius))
                input.celsius = whatIf.scenario.parameters["T_tank"];
        }
        if (!twin.tanks.advance(member.disturbed(input, today.drift, today.feedScatter)))
            refuseStall(record, input.day);
        for (std::size_t i = 0; i < record.measured.size(); ++i)
            future.readings[i].push_back(twin.read(record.measured[i]));
        judge.addDay(twin.tanks, future);
    }
    return future;
}

}  // namespace

WhatIf::WhatIf(const std::string& text, Scenario twin, const PlantRecord& record)
    : name(trimmed(text)), scenario(std::move(twin)), amounts(record.feeds.size(), 1) {
    if (name.empty()) name = kAsNow;
    for (const auto part : std::views::split(std::string_view(text), ';')) {
        const std::string_view change = trimmed(std::string_view(part.begin(), part.end()));
        if (change.empty()) continue;
        const std::size_t equals = change.rfind('=');
        if (equals == std::string_view::npos)
            throw InputError("{} is no change. Write one as load=+30%, COLUMN=-50% or KEY=VALUE.",
                             inQuotes(change));
        const std::string_view key = trimmed(change.substr(0, equals));
        const std::string_view value = trimmed(change.substr(equals + 1));
        // The unit may be left off a heading.
        const auto feed = std::ranges::find_if(record.feeds, [&](const FeedStream& own) {
            return own.name == key ||
                   trimmed(std::string_view(own.name).substr(0, own.name.find('('))) == key;
        });
        if (key == "load") {
            for (double& amount : amounts) amount *= factorOf(key, value);
        } else if (feed != record.feeds.end()) {
            amounts[feed - record.feeds.begin()] *= factorOf(key, value);
        } else if (key == "strength") {
            strength *= factorOf(key, value);
        } else {
            const Parameter& parameter = scenario.parameters.describe(key);
            if (parameter.fixedForRun || !actsOnDrivenTwin(*scenario.model, parameter.key))
                throw InputError(
                    "A what-if cannot set {}. The feed changes by load, strength or a column.",
                    key);
            scenario.parameters.assign(change);
            ownTemperature |= parameter.group == "Temperature";
        }
    }
    scenario.validate();
}

Branch branchFrom(const CaughtUp& today, const WhatIf& whatIf, const PlantRecord& record, int days,
                  const Monitor& monitor) {
    const std::vector<DayInput> weeks = usualWeeks(whatIf, record);
    std::vector<Future> futures(today.members.size());
    parallelRanges(futures.size(), [&](std::size_t i) {
        futures[i] = futureOf(today.members[i], today, whatIf, weeks, record, days, monitor);
    });

    Branch branch{whatIf.name, std::vector<Fan>(record.measured.size())};
    const auto each = [&](const auto& valueOf) {
        std::vector<double> values(futures.size());
        std::ranges::transform(futures, values.begin(), valueOf);
        return values;
    };
    for (int day = 0; day < days; ++day) {
        for (std::size_t i = 0; i < branch.readings.size(); ++i)
            branch.readings[i].addDay(
                each([&](const Future& own) { return own.readings[i][day]; }));
        branch.vfaOverAlkalinity.addDay(each([&](const Future& own) { return own.ratios[day]; }));
        const auto chanceOf = [&](Severity severity) {
            return meanOf(each([&](const Future& own) { return own.worstSoFar[day] >= severity; }));
        };
        branch.warningChance.push_back(chanceOf(Severity::Warning));
        branch.criticalChance.push_back(chanceOf(Severity::Critical));
    }
    std::ptrdiff_t most = 0;
    for (std::size_t check = 0; check < kChecks.size(); ++check) {
        const auto count = std::ranges::count(futures, check, &Future::firstCheck);
        if (count > most) branch.cause = kChecks.at(check);
        most = std::max(most, count);
    }
    return branch;
}

}  // namespace digestwin
