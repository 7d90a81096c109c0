#include "studies/forecast_options.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "data/dates.h"
#include "learn/backtest.h"
#include "learn/boosted_trees.h"

namespace digestwin {
namespace {

/// A negative amount of gas or feed is a logger's mark for "no value", or a slip.
void dropNegatives(Column& column, std::vector<std::string>& notes) {
    const auto negative = [](double value) { return value < 0; };
    const auto count = std::ranges::count_if(column.values, negative);
    if (count == 0) return;
    std::ranges::replace_if(column.values, negative, kMissing);
    notes.push_back(
        fmt::format("In {}, {} negative values count as missing.", inQuotes(column.name), count));
}

/// Says so where the target is not the daily rate that it is taken for.
void noteOddTarget(const Column& target, std::vector<std::string>& notes) {
    double steps = 0;
    double repeats = 0;

    for (std::size_t row = 1; row < target.values.size(); ++row) {
        const double change = target.values[row] - target.values[row - 1];
        steps += std::isnan(change) ? 0 : 1;
        repeats += change == 0 ? 1 : 0;
    }
    if (repeats > steps / 2) {
        notes.push_back(fmt::format(
            "{:.0f} % of the days repeat the day before, so a short-range score means little.",
            100 * repeats / steps));
    }
}

}  // namespace

const ParameterTable& forecastParameters() {
    static const ParameterTable kTable = [] {
        ParameterTable table{{.key = "horizon",
                              .symbol = "Horizon",
                              .unit = "d",
                              .group = "Forecast",
                              .standard = 1,
                              .minimum = 1,
                              .maximum = 30,
                              .help = "Days from the last measurement used to the day forecast",
                              .whole = true}};
        std::ranges::copy(stabilityParameters(), std::back_inserter(table));
        std::ranges::copy(boostingParameters(), std::back_inserter(table));
        return table;
    }();
    return kTable;
}

std::optional<GasKind> gasKindOf(Role role) {
    if (!isGas(role)) return std::nullopt;
    return role == Role::Methane ? GasKind::Methane : GasKind::Biogas;
}

std::vector<std::string> feedsFor(const PlantLog& log, std::size_t target) {
    const std::string& reactor = log.meanings[target].reactor;
    std::vector<std::string> feeds;
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        const Meaning& meaning = log.meanings[i];
        const bool reaches =
            reactor.empty() || meaning.reactor.empty() || meaning.reactor == reactor;
        if (isFeed(meaning.role) && reaches && i != target)
            feeds.push_back(log.table.columns[i].name);
    }
    return feeds;
}

DailyLog dailyLogOf(const ForecastOptions& options, std::vector<std::string>& notes) {
    constexpr std::size_t kMostColumns = 50;
    if (options.feeds.size() + options.inputs.size() > kMostColumns) {
        throw InputError("A forecast takes {} feed and input columns at most.", kMostColumns);
    }
    if (options.feedPlanKnown && options.feeds.empty()) {
        throw InputError("A known feed plan needs at least one feed column.");
    }
    options.log.requireTime();
    const Table& table = options.log.table;
    std::vector<const Column*> used;
    const auto daily = [&](const std::string& name) {
        const Column& column = table.columns[options.log.indexOf(name, options.reactor)];
        // The target as a planned feed would hand the forecast its own answer.
        if (std::ranges::count(used, &column) > 0) {
            throw InputError("{} is chosen twice. Give each column one role.", inQuotes(name));
        }
        used.push_back(&column);
        return Column{column.name, column.unit, table.daily(column)};
    };

    DailyLog log{.firstDay = table.days.front(),
                 .target = daily(options.target),
                 .horizon = options.settings.whole("horizon"),
                 .feedPlanKnown = options.feedPlanKnown};
    if (options.gas == GasKind::Methane &&
        options.log.meanings[options.log.indexOf(log.target.name)].role == Role::Biogas) {
        throw InputError(
            "{} is total biogas, which is never reported as methane. Choose biogas as the gas "
            "kind, or correct its heading or its role.",
            inQuotes(log.target.name));
    }
    if (!options.unit.empty() && !log.target.unit.empty() &&
        folded(options.unit) != folded(log.target.unit)) {
        throw InputError(
            "{} is in {}, not {}. A stated unit is only a label, and converts nothing.",
            inQuotes(log.target.name), log.target.unit, inQuotes(options.unit));
    }
    if (log.target.unit.empty()) log.target.unit = options.unit;
    dropNegatives(log.target, notes);
    noteOddTarget(log.target, notes);
    for (const std::string& name : options.feeds)
        dropNegatives(log.feeds.emplace_back(daily(name)), notes);
    for (const std::string& name : options.inputs) log.inputs.push_back(daily(name));
    return log;
}

TimeSplit splitOf(const ForecastOptions& options, const DailyLog& log) {
    constexpr std::ptrdiff_t kFewestBefore = 50;
    constexpr std::ptrdiff_t kFewestTest = 5;
    const Calendar calendar = options.log.table.calendar;
    const std::vector<int> observed = forecastableRows(log);
    if (observed.empty())
        throw InputError("There is too little data in {} to forecast.", inQuotes(log.target.name));

    const int testFrom =
        options.testFrom.empty()
            ? observed[observed.size() * 4 / 5]
            : parseDay(options.testFrom, calendar, "The first test day") - log.firstDay;
    const int validationTo = testFrom - log.horizon + 1;
    // A horizon lies between the days that train a model and those that validate it.
    const auto first = std::ranges::lower_bound(observed, observed.front() + log.horizon - 1);
    const auto before = std::ranges::lower_bound(observed, validationTo) - first;
    const auto after = observed.end() - std::ranges::lower_bound(observed, testFrom);
    if (before < kFewestBefore || after < kFewestTest) {
        throw InputError(
            "There is too little data for a test from {}: {} has {} usable days before it, and {} "
            "from it on. A forecast needs {} and {}.",
            formatDay(log.firstDay + testFrom, calendar), inQuotes(log.target.name),
            std::max<std::ptrdiff_t>(before, 0), after, kFewestBefore, kFewestTest);
    }
    return {first[before * 3 / 5], validationTo, testFrom};
}

}  // namespace digestwin
