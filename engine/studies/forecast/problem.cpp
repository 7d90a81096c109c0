#include "studies/forecast/problem.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "data/dates.h"
#include "data/quality.h"
#include "learn/forecast/feed_response.h"
#include "studies/forecast/candidates.h"
#include "studies/forecast/column_notes.h"
#include "studies/forecast/plant_physics.h"
#include "studies/plant_twin/twin_forecaster.h"

namespace digestwin {
namespace {

constexpr int kLongestHorizon = 30;
constexpr int kShortestUpdateDays = 4;

/// The daily columns that one reactor's forecast reads.
struct Choice {
    std::size_t target = 0;
    std::vector<std::size_t> feeds;
    std::vector<std::size_t> inputs;
};

Choice choiceOf(const ForecastOptions& options) {
    if (options.feeds.size() + options.inputs.size() > ForecastOptions::kMostColumns) {
        throw InputError("A forecast takes {} feed and input columns at most.",
                         ForecastOptions::kMostColumns);
    }
    if (options.feedPlanKnown && options.feeds.empty())
        throw InputError("A known feed plan needs at least one feed column.");
    options.log.requireTime();
    if (!options.reactor.empty() &&
        std::ranges::count(options.log.meanings, options.reactor, &Meaning::reactor) == 0)
        throw InputError("The log has no reactor {}.", inQuotes(options.reactor));
    std::set<std::size_t> used;
    const auto choose = [&](const std::string& name) {
        const std::size_t column = options.columnOf(name);
        // The target as a planned feed would hand the forecast its own answer.
        if (!used.insert(column).second)
            throw InputError("{} is chosen twice. Give each column one role.", inQuotes(name));
        return column;
    };
    Choice choice{choose(options.target)};
    std::ranges::transform(options.feeds, std::back_inserter(choice.feeds), choose);
    std::ranges::transform(options.inputs, std::back_inserter(choice.inputs), choose);

    const Column& target = options.log.table.columns[choice.target];
    if (options.gas == GasKind::Methane &&
        options.log.meanings[choice.target].role == Role::Biogas) {
        throw InputError(
            "{} is total biogas, which is never reported as methane. Choose biogas as the gas "
            "kind, or correct its heading or its role.",
            inQuotes(target.name));
    }
    if (const auto unit = parseUnit(target.unit);
        unit &&
        (unit->dimension == Dimension::Percent || unit->dimension == Dimension::Temperature))
        throw InputError("{} is in {}, which is no amount of gas.", inQuotes(target.name),
                         target.unit);
    if (!options.unit.empty() && !target.unit.empty() &&
        folded(options.unit) != folded(target.unit)) {
        throw InputError(
            "{} is in {}, not {}. A stated unit is only a label, and converts nothing.",
            inQuotes(target.name), target.unit, inQuotes(options.unit));
    }
    return choice;
}

/// The same choice for another reactor, if it has a column in the same unit for each.
std::optional<Choice> counterpartOf(Choice choice, const PlantLog& log, const std::string& other) {
    const std::string own = log.meanings[choice.target].reactor;
    bool complete = true;
    const auto swap = [&](std::size_t& column) {
        const Meaning& meaning = log.meanings[column];
        if (meaning.reactor != own) return;
        const auto alike = [&](const std::string& reactor) {
            std::vector<std::size_t> columns;
            for (std::size_t i = 0; i < log.meanings.size(); ++i) {
                if (log.meanings[i].role == meaning.role && log.meanings[i].reactor == reactor &&
                    log.table.columns[i].unit == log.table.columns[column].unit)
                    columns.push_back(i);
            }
            return columns;
        };
        const std::vector<std::size_t> ours = alike(own);
        const std::vector<std::size_t> theirs = alike(other);
        complete &= ours.size() == theirs.size();
        if (complete) column = theirs[std::ranges::find(ours, column) - ours.begin()];
    };
    swap(choice.target);
    std::ranges::for_each(choice.feeds, swap);
    std::ranges::for_each(choice.inputs, swap);
    return complete ? std::optional(std::move(choice)) : std::nullopt;
}

/// A negative amount of gas or feed is a logger's mark for "no value", or a slip.
Column dailyColumn(const PlantLog& log, std::size_t index, Role role,
                   std::vector<std::string>& notes) {
    const Column& column = log.table.columns[index];
    const Column possible{.values = possibleValues(column, role)};
    const auto missing = [](const Column& counted) {
        return std::ranges::count_if(counted.values, [](double v) { return std::isnan(v); });
    };
    if (const auto count = missing(possible) - missing(column); count > 0) {
        notes.push_back(fmt::format("In {}, {} {} values count as missing.", inQuotes(column.name),
                                    count,
                                    isProcessVariable(role) ? "impossible or zero" : "negative"));
    }
    return {column.name, column.unit, log.table.daily(possible)};
}

/// Drops the values that only fill the days after an update. One that stands alone, or has stood
/// for longer than `updateDays` and a little, is a reading of its own.
void dropRepeats(std::vector<double>& values, int updateDays) {
    double last = kMissing;
    int lastRow = 0;
    int keptRow = 0;
    for (int row = 0; row < std::ssize(values); ++row) {
        if (std::isnan(values[row])) continue;
        const bool repeats = std::exchange(last, values[row]) == values[row];
        const bool alone = row - std::exchange(lastRow, row) >= kShortestUpdateDays;
        if (repeats && !alone && row - keptRow < updateDays + 2) {
            values[row] = kMissing;
        } else {
            keptRow = row;
        }
    }
}

DailyLog dailyLogOf(const ForecastOptions& options, const Choice& choice, int updateDays,
                    std::vector<std::string>& notes, const Monitor& monitor) {
    const int asked = options.settings.whole("horizon");
    const int updates =
        std::min((asked + updateDays - 1) / updateDays, kLongestHorizon / updateDays);
    Column target = dailyColumn(options.log, choice.target, Role::Biogas, notes);
    if (target.unit.empty()) target.unit = options.unit;
    if (updateDays > 1) {
        dropRepeats(target.values, updateDays);
        notes.push_back(fmt::format(
            "{} is only updated every {} days, so it is forecast {} days ahead, and scored on the "
            "days of its updates alone.",
            inQuotes(target.name), updateDays, updates * updateDays));
    }
    noteOddTarget(target, notes);

    DailyLog log{.firstDay = options.log.table.days.front(),
                 .target = Track(std::move(target)),
                 .horizon = updates * updateDays,
                 .feedPlanKnown = options.feedPlanKnown};
    for (const std::size_t feed : choice.feeds) {
        log.feeds.emplace_back(dailyColumn(options.log, feed, Role::Feedstock, notes));
        noteOddFeed(log.feeds.back(), log.target, log.firstDay, options.log.table.calendar, notes);
    }
    for (const std::size_t input : choice.inputs) {
        log.inputs.emplace_back(
            dailyColumn(options.log, input, options.log.meanings[input].role, notes));
    }
    log.physics = physicsOf(options, choice.target, log.target.unit, choice.feeds, notes);
    if (needsTwin(options)) addTwinInputs(options, log.physics, notes);
    log.response = feedResponseOf(log, monitor);
    if (needsGompertz(options)) {
        log.gompertz =
            gompertzRollOf(log, curveSpansOf(options, choice.target, log.target.unit, notes),
                           options.settings.whole("recalibration_days"), monitor);
    }
    return log;
}

std::vector<std::string> otherReactors(const PlantLog& log, std::size_t target) {
    std::set<std::string> others;
    for (const Meaning& meaning : log.meanings) {
        if (meaning.role == log.meanings[target].role &&
            !meaning.reaches(log.meanings[target].reactor))
            others.insert(meaning.reactor);
    }
    return {others.begin(), others.end()};
}

/// The first row of the test, among rows that have a target.
int testRowOf(const ForecastOptions& options, const std::vector<int>& rows) {
    if (options.testFrom.empty()) return rows[rows.size() * 4 / 5];
    return parseDay(options.testFrom, options.log.table.calendar, "The first test day") -
           options.log.table.days.front();
}

std::vector<int> rowsWithValues(const std::vector<double>& values) {
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(values); ++row) {
        if (!std::isnan(values[row])) rows.push_back(row);
    }
    return rows;
}

}  // namespace

int updateDaysOf(const ForecastOptions& options) {
    constexpr std::size_t kJudgedUpdates = 26;

    std::vector<std::string> notes;
    std::vector<double> values =
        dailyColumn(options.log, choiceOf(options).target, Role::Biogas, notes).values;
    if (rowsWithValues(values).empty()) return 1;
    const int known = testRowOf(options, rowsWithValues(values)) - kLongestHorizon;
    values.resize(std::clamp<std::ptrdiff_t>(known, 0, std::ssize(values)));
    dropRepeats(values, kLongestHorizon + 1);

    const std::vector<int> updates = rowsWithValues(values);
    std::vector<int> gaps;
    for (std::size_t i = updates.size(); i > 1 && gaps.size() < kJudgedUpdates; --i)
        gaps.push_back(updates[i - 1] - updates[i - 2]);
    if (gaps.size() < 3) return 1;
    std::ranges::sort(gaps);
    const int usual = gaps[gaps.size() / 2];
    const auto regular =
        std::ranges::count_if(gaps, [&](int gap) { return std::abs(gap - usual) <= 1; });
    return usual >= kShortestUpdateDays && 5 * regular >= 3 * std::ssize(gaps)
               ? std::min(usual, kLongestHorizon)
               : 1;
}

DailyLog dailyLogOf(const ForecastOptions& options, int updateDays, std::vector<std::string>& notes,
                    const Monitor& monitor) {
    const Choice choice = choiceOf(options);
    DailyLog log = dailyLogOf(options, choice, updateDays, notes, monitor);
    if (!options.poolReactors) return log;

    std::vector<std::string> pooled;
    for (const std::string& other : otherReactors(options.log, choice.target)) {
        const auto theirs = counterpartOf(choice, options.log, other);
        if (!theirs) continue;
        std::vector<std::string> theirNotes;
        log.siblings.push_back(dailyLogOf(options, *theirs, updateDays, theirNotes, monitor));
        log.siblings.back().reactor = log.reactorCount++;
        pooled.push_back(other);
    }
    if (pooled.empty()) {
        throw InputError(
            "There is no other reactor to learn from. That takes one with its own gas, feed and "
            "inputs, in the same units as {}.",
            inQuotes(log.target.name));
    }
    for (DailyLog& sibling : log.siblings) sibling.reactorCount = log.reactorCount;
    notes.push_back(fmt::format(
        "The models also learn from {}, and are told which reactor a day is of.", joined(pooled)));
    return log;
}

Split splitOf(const ForecastOptions& options, const DailyLog& log, int updateDays) {
    const std::ptrdiff_t fewestBefore = updateDays > 1 ? 30 : 50;
    constexpr std::ptrdiff_t kFewestTest = 5;
    const std::vector<int> observed = forecastableRows(log);
    if (observed.empty())
        throw InputError("There is too little data in {} to forecast.", inQuotes(log.target.name));

    const int testFrom = testRowOf(options, observed);
    const int validationTo = testFrom - log.horizon + 1;
    // A horizon lies between the days that train a model and those that validate it.
    const auto first = std::ranges::lower_bound(observed, observed.front() + log.horizon - 1);
    const auto before = std::ranges::lower_bound(observed, validationTo) - first;
    const auto after = observed.end() - std::ranges::lower_bound(observed, testFrom);
    if (before < fewestBefore || after < kFewestTest) {
        throw InputError(
            "There is too little data for a test from {}: {} has {} usable {} before it, and {} "
            "from it on. A forecast needs {} and {}.",
            formatDay(log.firstDay + testFrom, options.log.table.calendar),
            inQuotes(log.target.name), std::max<std::ptrdiff_t>(before, 0),
            updateDays > 1 ? fmt::format("updates, {} days apart,", updateDays) : "days", after,
            fewestBefore, kFewestTest);
    }
    Split split{rollingFolds(log, first[before * 3 / 5], validationTo),
                rollingFolds(log, testFrom, log.rows())};
    split.validation.back().endOrigin = split.test.front().firstOrigin;
    return split;
}

}  // namespace digestwin
