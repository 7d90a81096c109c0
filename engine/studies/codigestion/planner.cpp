#include "studies/codigestion/planner.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "data/feeds.h"
#include "learn/forecast/gompertz_forecaster.h"
#include "learn/metrics.h"
#include "studies/forecast/candidates.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

/// A miss of less than this share of a day's demand is none.
constexpr double kNear = 0.01;

double sumOf(const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end());
}

double missOf(const PlanProblem& problem, const FeedPlan& plan) {
    return sumOf(plan.gas.column("shortfall").values) +
           problem.weights["surplus_weight"] * sumOf(plan.gas.column("surplus").values);
}

/// Rounded up to three digits, for a limit that is easy to read.
double roundedUp(double value) {
    if (value <= 0) return 0;
    const double step = std::pow(10, std::floor(std::log10(value)) - 2);
    return parseNumber(fmt::format("{:.3g}", std::ceil(value / step - 1e-9) * step))
        .value_or(value);
}

/// The days with a shortfall, or a surplus.
int daysWith(const char* miss, const Table& gas) {
    int days = 0;
    for (std::size_t day = 0; day < gas.days.size(); ++day)
        days += gas.column(miss).values[day] > kNear * gas.column("demand").values[day] ? 1 : 0;
    return days;
}

bool meets(const FeedPlan& plan) {
    return daysWith("shortfall", plan.gas) + daysWith("surplus", plan.gas) == 0;
}

std::string verdictOf(const Table& gas) {
    std::vector<std::string> misses;
    for (const auto& [column, words] :
         {std::pair("shortfall", "falls short"), std::pair("surplus", "is over")}) {
        const std::vector<double>& miss = gas.column(column).values;
        const int days = daysWith(column, gas);
        if (days == 0) continue;
        misses.push_back(
            fmt::format("{} on {} of {} days, by up to {}", words, days, miss.size(),
                        formatQuantity(std::ranges::max(miss), gas.columns.front().unit, 3)));
    }
    const double cost = sumOf(gas.column("cost").values);
    return (misses.empty() ? "The expected gas meets the demand on every day, within 1 %."
                           : fmt::format("The expected gas {}.", joined(misses, ", and "))) +
           (cost == 0 ? "" : fmt::format(" The feed costs {}.", formatNumber(cost, 5)));
}

}  // namespace

bool Planner::suits(const QJsonObject& summary) {
    return textOf(summary["model"]).starts_with(kGompertz) &&
           summary["manifest"]["options"]["feed_plan"].toBool();
}

TrainingResult Planner::suitable(TrainingResult result) {
    if (!suits({{"model", toQString(result.model)}, {"manifest", result.manifest}})) {
        throw InputError(
            "A plan needs a forecast by the {} or the {} model, with the feed plan known.", kHybrid,
            kGompertz);
    }
    return result;
}

Planner::Planner(FittedForecast model, std::shared_ptr<const PlantLog> newerLog,
                 const Monitor& monitor)
    : model_(std::move(model)), present_(model_.presentOf({std::move(newerLog)}, monitor)) {
    // A plan is meant as it is written, however large.
    std::ranges::fill(present_.log.gompertz.limits, kUnlimited);
    present_.log.siblings.clear();
    present_.log.response = {};
    std::erase_if(present_.notes,
                  [](const std::string& note) { return note.starts_with("Where no plan"); });
    if (std::ranges::any_of(present_.logged,
                            [](const auto& amounts) { return amounts.front() >= 0; }))
        present_.notes.emplace_back("Feed that the log has after its last gas is kept as it is.");
    title_ = fmt::format("Feed plan for {}{} after {}, by the {} model",
                         present_.options.log.name(), present_.plan.synthetic ? " (synthetic)" : "",
                         formatDay(present_.log.firstDay + present_.origin, present_.plan.calendar),
                         present_.options.model);
}

double Planner::amountAt(int row, std::size_t feed) const {
    return present_.log.gompertz.amountAt(row, feed, present_.origin) /
           present_.log.gompertz.sizes[feed];
}

PlanProblem Planner::proposal() const {
    const DailyLog& log = present_.log;
    const ForecastOptions& options = present_.options;
    PlanProblem problem{std::vector(
        horizon(),
        roundedUp(LogView(log, present_.origin).target().meanAt(present_.origin, Memory::Week)))};
    const Meaning& target = options.log.meanings[options.columnOf(options.target)];
    const std::vector<Feed> logged = feedsOf(options.log, options.log.mapping, target.reactor);
    for (std::size_t feed = 0; feed < log.feeds.size(); ++feed) {
        FeedLimits limits{.name = log.feeds[feed].name, .most = 0, .change = 0};
        for (int row = present_.origin - kCalibrationDays; row <= present_.origin; ++row) {
            limits.most = roundedUp(std::max(limits.most, amountAt(row, feed)));
            limits.change = roundedUp(
                std::max(limits.change, std::abs(amountAt(row, feed) - amountAt(row - 1, feed))));
        }
        if (limits.change == 0) limits.change = kUnlimited;
        // A sample outranks what the user assumes, and that outranks the library.
        const std::string& name = options.feeds[feed];
        if (const auto entry = options.feedstocks.find(name); entry != options.feedstocks.end())
            limits.vsPercent = entry->second.vsPercent();
        if (const auto facts = options.feedFacts.find(name); facts != options.feedFacts.end())
            limits.vsPercent = facts->second.assumedVsPercent.value_or(limits.vsPercent);
        const auto sampled = std::ranges::find(logged, options.columnOf(name), &Feed::column);
        if (const auto samples = sampled == logged.end() ? std::nullopt : sampled->volatileSolids) {
            const Track solids({.values = {std::begin(*samples), std::end(*samples)}});
            const double percent =
                KnownSeries(solids, present_.origin).meanAt(present_.origin, Memory::Month) / 10;
            if (percent <= 100) limits.vsPercent = roundedUp(percent);
        }
        problem.feeds.push_back(std::move(limits));
    }
    double volume = 0;
    for (const ReactorDescription& reactor : options.log.mapping.reactors) {
        if (target.reaches(reactor.name)) volume += reactor.volumeM3.value_or(kMissing);
    }
    if (volume > 0) problem.volumeM3 = volume;
    return problem;
}

PlanProblem Planner::perUnitOfFeed(PlanProblem problem) const {
    for (std::size_t feed = 0; feed < problem.feeds.size(); ++feed) {
        const std::string& name = present_.log.feeds[feed].unit;
        const auto rate = parseUnit(name);
        const auto amount = parseUnit(name.substr(0, name.find('/')));
        const double perDay = rate && amount ? rate->scale / amount->scale : 1;
        problem.feeds[feed].price *= perDay;
        problem.feeds[feed].stock /= perDay;
    }
    return problem;
}

std::vector<double> Planner::loadingPerUnit(const PlanProblem& problem) const {
    std::vector<double> loadings;
    for (std::size_t feed = 0; feed < problem.feeds.size(); ++feed) {
        const auto unit = parseUnit(present_.log.feeds[feed].unit);
        const bool amount =
            unit && (unit->dimension == Dimension::Mass || unit->dimension == Dimension::Volume);
        const double percent =
            amount && unit->substance == "vs" ? 100 : problem.feeds[feed].vsPercent;
        loadings.push_back(amount ? unit->scale * 10 * percent / problem.volumeM3 : kMissing);
        if (std::isnan(loadings.back()) && std::isfinite(problem.loadingLimit) &&
            problem.feeds[feed].most > 0)
            throw InputError("A loading limit needs the VS of {}, and its unit of mass or volume.",
                             inQuotes(problem.feeds[feed].name));
    }
    return loadings;
}

LinearPlant Planner::linearPlantOf(const PlanProblem& problem) const {
    const int origin = present_.origin;
    LinearPlant plant{
        .baseGas = std::vector<double>(problem.demand.size() + LinearPlant::kTailDays),
        .given = present_.logged,
        .loadingPerUnit = loadingPerUnit(problem)};
    for (std::size_t feed = 0; feed < problem.feeds.size(); ++feed) {
        std::vector<double>& response = plant.responses.emplace_back();
        for (const double gas : LogView(present_.log, origin).calibration().responses[feed])
            response.push_back(gas * present_.log.gompertz.sizes[feed]);
        plant.lastAmounts.push_back(amountAt(origin, feed));
        for (int day = 0; day < std::ssize(plant.baseGas); ++day) {
            for (int age = day + 1; age < kGompertzMemoryDays; ++age)
                plant.baseGas[day] += response[age] * amountAt(origin + 1 + day - age, feed);
        }
    }
    return plant;
}

FeedPlan Planner::solve(const PlanProblem& given) const {
    const PlanProblem problem = perUnitOfFeed(given);
    constexpr int kRounds = 8;
    problem.validate();
    if (std::ssize(problem.demand) > horizon()) {
        throw InputError(
            "The demand is for {} days, and the model sees {}. Train one with a longer horizon.",
            problem.demand.size(), horizon());
    }
    const LinearPlant plant = linearPlantOf(problem);
    FeedSolver solver(problem, plant);
    std::vector<double> correction(problem.demand.size());
    std::optional<FeedPlan> best;
    for (int round = 0; round < kRounds; ++round) {
        FeedPlan plan = evaluate(given, solver.solve(correction));
        const std::vector<double>& expected = plan.gas.column("expected").values;
        const std::vector<double>& gompertz = plan.gas.column("gompertz").values;
        const bool linear = expected == gompertz;
        // The correction depends on the plan, so after the first it is followed halfway, to settle.
        for (std::size_t day = 0; day < correction.size(); ++day)
            correction[day] =
                std::lerp(correction[day], expected[day] - gompertz[day], round == 0 ? 1 : 0.6);
        if (!best || missOf(problem, plan) < missOf(problem, *best)) best = std::move(plan);
        if (linear || meets(*best)) break;
    }

    FeedPlan plan = std::move(best).value_or(FeedPlan());
    if (meets(plan)) return plan;
    plan.binding = solver.bindingLimits();
    if (!plan.binding.empty()) {
        plan.verdict += fmt::format(
            " What binds: {}.",
            joined(std::span(plan.binding).first(std::min<std::size_t>(3, plan.binding.size())),
                   "; "));
    } else {
        plan.verdict +=
            " No one limit is the cause: gas follows the feed too slowly, the prices outweigh the "
            "miss, or the correction shifts with the plan.";
    }
    return plan;
}

FeedPlan Planner::evaluate(const PlanProblem& given, const FeedAmounts& amounts) const {
    const PlanProblem problem = perUnitOfFeed(given);
    const std::size_t days = problem.demand.size();
    const std::vector<double> loadings = loadingPerUnit(problem);
    FeedPlan plan{.title = title_,
                  .gasName = present_.options.gasName(),
                  .feed = present_.plan,
                  .notes = present_.notes};
    plan.feed.days.resize(days);
    DailyLog log = present_.log;
    Column cost{"cost", "", std::vector<double>(days)};
    Column loading{"loading", "kg VS/m3/d", std::vector<double>(days)};
    for (std::size_t feed = 0; feed < amounts.size(); ++feed) {
        Column column = log.feeds[feed];
        for (std::size_t day = 0; day < days; ++day) {
            const double amount = amounts[feed].at(day);
            if (amount < 0)
                throw InputError("Feed cannot be negative, as {} of {} is.", amount,
                                 inQuotes(column.name));
            column.values[present_.origin + 1 + day] = amount;
            cost.values[day] += amount * problem.feeds[feed].price;
            if (amount > 0) loading.values[day] += amount * loadings[feed];
        }
        log.feeds[feed] = Track(std::move(column));
        plan.feed.columns[feed].values = amounts[feed];
    }

    const LogView view(log, present_.origin);
    Path expected = model_.forecaster().forecast(view);
    Path gompertz = GompertzForecaster().forecast(view);
    expected.resize(days);
    gompertz.resize(days);
    const std::string& unit = log.target.unit;
    std::vector<Interval> intervals;
    Column shortfall{"shortfall", unit};
    Column surplus{"surplus", unit};
    for (std::size_t day = 0; day < days; ++day) {
        intervals.push_back(Interval::around(expected[day], present_.halfWidths[day]));
        const double over = std::abs(expected[day] - problem.demand[day]) > 1e-7 * expected[day]
                                ? expected[day] - problem.demand[day]
                                : 0;
        shortfall.values.push_back(over < 0 ? -over : 0);
        surplus.values.push_back(std::max(0.0, over));
    }
    const std::vector<Column> band = intervalColumns(intervals, unit);
    plan.gas = plan.feed;
    plan.gas.columns = {{"demand", unit, problem.demand},
                        {"expected", unit, expected},
                        band[0],
                        band[1],
                        {"gompertz", unit, gompertz},
                        shortfall,
                        surplus,
                        cost,
                        loading};
    plan.verdict = verdictOf(plan.gas);
    noteBrokenLimits(problem, plan);
    return plan;
}

void Planner::noteBrokenLimits(const PlanProblem& problem, FeedPlan& plan) const {
    const auto over = [](double value, double limit) {
        return value > limit + 1e-6 * std::max(value, 1e-3);
    };
    std::vector<std::string> broken;
    std::vector<std::string> untried;
    for (std::size_t feed = 0; feed < problem.feeds.size(); ++feed) {
        const FeedLimits& limits = problem.feeds[feed];
        const std::vector<double>& amounts = plan.feed.columns[feed].values;
        double change = std::abs(amounts.front() - amountAt(present_.origin, feed));
        for (std::size_t day = 1; day < amounts.size(); ++day)
            change = std::max(change, std::abs(amounts[day] - amounts[day - 1]));
        const auto [least, most] = std::ranges::minmax(amounts);
        for (const auto& [what, breaks] :
             {std::pair("least daily amount", over(limits.least, least)),
              std::pair("most daily amount", over(most, limits.most)),
              std::pair("largest change", over(change, limits.change)),
              std::pair("stock", over(sumOf(amounts), limits.stock))}) {
            if (breaks) broken.push_back(fmt::format("the {} of {}", what, inQuotes(limits.name)));
        }
        if (limits.vsPercent > 0 && limits.vsPercent < 1)
            plan.notes.push_back(fmt::format(
                "The VS of {} is under 1 %. It is read as a percentage, and not as a share.",
                inQuotes(limits.name)));
        double seen = 0;
        for (int row = present_.origin - kCalibrationDays; row <= present_.origin; ++row)
            seen = std::max(seen, amountAt(row, feed));
        if (most > 1.1 * seen) untried.push_back(inQuotes(limits.name));
    }
    if (std::ranges::any_of(plan.gas.column("loading").values,
                            [&](double loading) { return over(loading, problem.loadingLimit); }))
        broken.emplace_back("the loading limit");
    if (!broken.empty())
        plan.notes.push_back(fmt::format("The plan breaks {}.", joined(broken, "; ")));
    if (!untried.empty()) {
        plan.notes.push_back(
            fmt::format("It gives more of {} than any of the last {} days had. The model knows no "
                        "inhibition, and its band has not been tried there.",
                        joined(untried), kCalibrationDays));
    }
}

ForecastOptions planningOptionsFor(InputFile log, int days, const FeedstockLibrary& library) {
    const std::size_t target =
        std::ranges::find_if(log.meanings, isGas, &Meaning::role) - log.meanings.begin();
    if (target == log.meanings.size() || feedsFor(log, target).empty())
        throw InputError(
            "{} needs a column of gas and one of feed. Give them their roles on the Data page.",
            inQuotes(log.name()));
    ForecastOptions options{.log = std::move(log), .feedPlanKnown = true, .model = kHybrid};
    options.target = options.log.table.columns[target].name;
    options.gas = gasKindOf(options.log.meanings[target].role).value_or(GasKind::Biogas);
    options.feeds = feedsFor(options.log, target);
    options.digesters = proposeDigesters(options.log, options.log.notes);
    options.settings.set("horizon", days);
    options.matchFeedstocks(library);
    return options;
}

}  // namespace digestwin
