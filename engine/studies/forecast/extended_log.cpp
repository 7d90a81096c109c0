#include "studies/forecast/extended_log.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "studies/newer_rows.h"

namespace digestwin {
namespace {

void noteUnknownFeed(const Column& column, std::string_view what, std::vector<std::string>& notes) {
    if (std::ranges::none_of(column.values, [](double amount) { return amount > 0; })) return;
    notes.push_back(
        fmt::format("The {} has {}, which is no feed of this model, so the forecast leaves it out. "
                    "Train again to include it.",
                    what, inQuotes(column.name)));
}

/// Writes the plan's amounts into the log, whose days are consecutive, after `origin`.
void applyPlan(ForecastOptions& options, const Table& plan, int origin,
               std::vector<std::string>& notes) {
    Table& table = options.log.table;
    requireSameCalendar(plan, table, "plan");
    bool used = false;
    std::set<const Column*> known;
    for (const std::string& feed : options.feeds) {
        Column& own = table.columns[options.columnOf(feed)];
        const Column* given = plan.find(own.name);
        if (given == nullptr)
            given = plan.find(options.log.meanings[options.columnOf(feed)].source);
        if (given == nullptr) continue;
        known.insert(given);
        requireSameUnit(*given, own, "plan");
        for (std::size_t row = 0; row < plan.days.size(); ++row) {
            const int day = plan.days[row];
            const double amount = given->values[row];
            if (day <= origin || day > table.days.back() || std::isnan(amount)) continue;
            if (amount < 0) {
                throw InputError("The plan has {} of {} on {}. Feed cannot be negative.", amount,
                                 inQuotes(feed), formatDay(day, table.calendar));
            }
            own.values[day - table.days.front()] = amount;
            used = true;
        }
    }
    if (!used) {
        throw InputError("The plan has no amount from {} to {} under any of the headings {}.",
                         formatDay(origin + 1, table.calendar),
                         formatDay(table.days.back(), table.calendar), joined(options.feeds));
    }
    // A plan may be an outlook's or a planner's own file, whose results come before its feeds.
    const Column* results =
        plan.find(plan.find("loading") != nullptr ? "loading" : "outside_training");
    for (const Column& column : plan.columns) {
        if (!known.contains(&column) && (results == nullptr || &column > results))
            noteUnknownFeed(column, "plan", notes);
    }
    if (plan.days.back() > table.days.back()) {
        notes.push_back(fmt::format("The plan goes on after {}, which is as far as the model sees.",
                                    formatDay(table.days.back(), table.calendar)));
    }
}

}  // namespace

void appendRows(ForecastOptions& options, const PlantLog& newer, std::vector<std::string>& notes) {
    newer.requireTime();
    Table& table = options.log.table;
    const auto lacks = [&](const std::string& name) {
        return newer.table.find(table.columns[options.columnOf(name)].name) == nullptr;
    };
    std::vector<std::string> needed = options.feeds;
    needed.insert(needed.begin(), options.target);
    if (const auto absent = std::ranges::find_if(needed, lacks); absent != needed.end())
        throw InputError("The newer log has no column {}, which the model needs.",
                         inQuotes(*absent));
    for (const std::string& input : options.inputs) {
        if (lacks(input))
            notes.push_back(fmt::format("The newer log has no column {}.", inQuotes(input)));
    }

    for (std::size_t i = 0; i < newer.meanings.size(); ++i) {
        if (isFeed(newer.meanings[i].role) && table.find(newer.table.columns[i].name) == nullptr)
            noteUnknownFeed(newer.table.columns[i], "newer log", notes);
    }

    mergeRows(table, newer.table, notes);
}

int lastGasDay(const ForecastOptions& options) {
    const Table& table = options.log.table;
    const std::vector<double>& gas = table.columns[options.columnOf(options.target)].values;
    std::size_t end = gas.size();
    while (end > 0 && !(gas[end - 1] >= 0)) --end;
    return table.days.at(end - 1);
}

Table planAhead(ForecastOptions& options, int days, const Table& plan,
                std::vector<std::string>& notes) {
    Table& table = options.log.table;
    const int origin = lastGasDay(options);
    spanDays(table, table.days.front(), origin + days);
    if (!plan.columns.empty() && !options.feedPlanKnown) {
        throw InputError(
            "This model forecasts from the past alone, so a plan would change nothing. Train one "
            "with the feed plan known.");
    }
    if (!plan.columns.empty()) applyPlan(options, plan, origin, notes);

    Table assumed{.timeName = "time",
                  .calendar = table.calendar,
                  .days = {table.days.end() - days, table.days.end()},
                  .synthetic = table.synthetic};
    if (!options.feedPlanKnown) return assumed;
    std::vector<std::string> repeated;
    for (const std::string& feed : options.feeds) {
        Column& own = table.columns[options.columnOf(feed)];
        bool filled = false;
        for (auto row = std::ssize(own.values) - days; row < std::ssize(own.values); ++row) {
            filled |= !(own.values[row] >= 0);
            for (auto earlier = row - 7; earlier >= 0 && !(own.values[row] >= 0); earlier -= 7)
                own.values[row] = own.values[earlier];
        }
        if (filled) repeated.push_back(inQuotes(feed));
        assumed.columns.push_back(
            {own.name, own.unit, {own.values.end() - days, own.values.end()}});
    }
    if (!repeated.empty()) {
        notes.push_back(
            fmt::format("Where no plan is given, {} repeats the week before.", joined(repeated)));
    }
    return assumed;
}

}  // namespace digestwin
