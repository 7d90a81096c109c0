#include "studies/explore/ensemble.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "audit/stability.h"
#include "core/text.h"
#include "learn/metrics.h"
#include "studies/explore/sobol.h"

namespace digestwin {
namespace {

/// The most runs that are listed one by one. It is that of the largest sweep.
constexpr std::size_t kMostListed = 40'000;

/// Puts a tally into words, tables and figures.
class Report {
public:
    Report(const EnsembleOptions& options, const Tally& tally)
        : options_(options),
          scenario_(options.scenario),
          tally_(tally),
          outputs_(options.outputs()),
          limits_(scenario_.parameters),
          findings_(
              Findings::begin(studyOf(options.design), toJson(options), nullptr, &scenario_)) {}

    Findings write(const Monitor& monitor) && {
        const bool whole = options_.shard.count == 1;
        findings_.title = fmt::format("{} runs of {} days{}", tally_.runs(), scenario_.days(),
                                      scenario_.name.empty() ? "" : " of " + scenario_.name);
        if (!whole)
            findings_.title +=
                fmt::format(", shard {} of {}", options_.shard.number, options_.shard.count);
        if (options_.design == Design::MonteCarlo) {
            addFans();
            addSpread();
        } else if (!whole) {
            findings_.headline = "Part of a study";
            findings_.decision = "Merge all the shards to see the study's result.";
        } else if (options_.design == Design::Sobol) {
            addIndices(monitor);
        } else {
            addSweep();
        }
        addRuns();
        addNotes();
        return std::move(findings_);
    }

private:
    [[nodiscard]] const std::vector<double>& peaks() const { return tally_.results.back(); }

    [[nodiscard]] double percentReaching(Severity least) const {
        const auto reaches = [&](double peak) {
            return !std::isnan(peak) && stabilityOf(peak, limits_) >= least;
        };
        return 100 * static_cast<double>(std::ranges::count_if(peaks(), reaches)) /
               static_cast<double>(tally_.runs());
    }

    [[nodiscard]] std::string unitOf(const Range& range) const {
        return scenario_.parameters.describe(range.key).unit;
    }

    /// As in "the mean of days 1 to 730".
    [[nodiscard]] std::string statistic() const {
        const ParameterSet& settings = options_.settings;
        if (static_cast<Statistic>(settings.whole("statistic")) == Statistic::Last)
            return fmt::format("the value on day {}", scenario_.days());
        return fmt::format("the {} of days {} to {}",
                           settings.describe("statistic").format(settings["statistic"]),
                           settings.whole("from_day"), scenario_.days());
    }

    [[nodiscard]] Figure figureFor(std::size_t output, const std::string& kind, Axis x) const {
        const Output& own = outputs_[output];
        Figure figure{.id = kind + "-" + own.name,
                      .title = own.label,
                      .x = std::move(x),
                      .y = {.label = own.label, .unit = own.unit}};
        if (own.probe.key == outputs_[EnsembleOptions::kVfaOverAlkalinity].probe.key) {
            figure.guides = {{Guide::Kind::Horizontal, limits_.warning, "Warning"},
                             {Guide::Kind::Horizontal, limits_.critical, "Critical"}};
        }
        return figure;
    }

    /// Methane has a card of its own, and the other outputs share one.
    static Placement cardOf(std::size_t output, std::string section, bool sideBySide) {
        return {.section = std::move(section),
                .row = sideBySide || output == 0 ? 0 : 1,
                .alternative = output > 1};
    }

    void addFans() {
        Table& table = findings_.table;
        table.days.resize(tally_.solved.size());
        std::iota(table.days.begin(), table.days.end(), 1);
        const Axis time = Axis::time(Calendar::DayNumbers);
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            tally_.fans[i].addColumns(table, outputs_[i].name, outputs_[i].unit);
            Figure figure = figureFor(i, "fan", time);
            tally_.fans[i].draw(figure, table.days, "Median", 0);
            findings_.add(std::move(figure), cardOf(i, "Fan charts", false));
        }
        Figure risk{.id = "risk",
                    .title = "Members in trouble by VFA/ALK",
                    .x = time,
                    .y = {.label = "Members", .unit = "%", .fromZero = true}};
        const auto addShare = [&](const char* name, const char* label,
                                  const std::vector<int>& counts, int colour) {
            Column column{name, "%", std::vector<double>(counts.size())};
            std::ranges::transform(counts, tally_.solved, column.values.begin(),
                                   [](int count, int all) { return 100.0 * count / all; });
            risk.series.push_back(lineOverDays(label, table.days, column.values, colour));
            table.columns.push_back(std::move(column));
        };
        addShare("Warning_percent", "Warning or worse", tally_.warning, 1);
        addShare("Critical_percent", "Critical", tally_.critical, 5);
        findings_.add(std::move(risk), {.section = "Risk"});
    }

    void addSpread() {
        Sheet sheet{.id = "spread",
                    .title = "Spread of the members",
                    .finding = fmt::format("Each member counts by {}.", statistic()),
                    .headings = {{"output", "Output"},
                                 {"p05", "5 %"},
                                 {"p50", "Median"},
                                 {"p95", "95 %"},
                                 {"mean", "Mean"}}};
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const std::vector<double>& results = tally_.results[i];
            sheet.rows.push_back({withUnit(outputs_[i].label, outputs_[i].unit),
                                  quantileOf(results, 0.05), quantileOf(results, 0.5),
                                  quantileOf(results, 0.95), meanOf(results)});
        }
        const double warning = percentReaching(Severity::Warning);
        const double critical = percentReaching(Severity::Critical);
        const auto methane = [&](const char* key) {
            return formatNumber(std::round(100 * sheet.numbers(key)[EnsembleOptions::kMethane]) /
                                100);
        };
        findings_.headline = fmt::format("Methane {} to {} NL/d", methane("p05"), methane("p95"));
        findings_.decision = fmt::format(
            "Methane, as {}, is {} NL/d in the median member, and between {} and {} in 90 % of "
            "them. By VFA/ALK at the end of each day from day {}, {} % reach Warning, and {} % "
            "Critical.",
            statistic(), methane("p50"), methane("p05"), methane("p95"),
            options_.settings.whole("from_day"), formatNumber(warning, 3),
            formatNumber(critical, 3));
        const std::vector<double>& daily = tally_.fans[EnsembleOptions::kMethane].p05;
        if (std::ranges::min(daily) <=
            0.02 * std::ranges::max(tally_.fans[EnsembleOptions::kMethane].p50))
            findings_.decision +=
                " At times 5 % or more make next to no methane, as after a washout, which VFA/ALK "
                "need not show.";
        findings_.facts["reach_warning_percent"] = warning;
        findings_.facts["reach_critical_percent"] = critical;
        findings_.add(std::move(sheet), {.section = "Risk", .row = 1});
    }

    void addIndices(const Monitor& monitor) {
        Sheet sheet{.id = "indices",
                    .title = "Sobol indices",
                    .finding = fmt::format("Shares of the variance of {}.", statistic()),
                    .headings = {{"output", "Output"},
                                 {"parameter", "Parameter"},
                                 {"first", "Alone"},
                                 {"first_spread", "± (95 %)"},
                                 {"total", "With interactions"},
                                 {"total_spread", "± (95 %)"}}};
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const std::vector<SobolIndex> indices =
                sobolIndicesOf(tally_.results[i], options_.ranges.size(), scenario_.seed, monitor);
            std::vector<std::size_t> order(indices.size());
            std::iota(order.begin(), order.end(), 0);
            const bool varies = !std::isnan(indices.front().total);
            if (varies)
                std::ranges::stable_sort(order, {}, [&](auto at) { return -indices[at].total; });
            Series alone{.name = "Alone", .mark = Mark::Bars};
            Series total{.name = "With interactions", .mark = Mark::Bars, .colour = 1};
            const Axis share{.label = "Share of the variance"};
            Figure figure{
                .id = "sobol-" + outputs_[i].name, .title = outputs_[i].label, .y = share};
            for (const std::size_t at : order) {
                const auto& [first, firstSpread, all, allSpread] = indices[at];
                figure.categories.push_back(options_.ranges[at].key);
                sheet.rows.push_back({outputs_[i].name, figure.categories.back(), first,
                                      firstSpread, all, allSpread});
                const auto shown = [](double value) { return value > 0 ? value : 0; };
                alone.y.push_back(shown(first));
                alone.spread.push_back(shown(firstSpread));
                total.y.push_back(shown(all));
                total.spread.push_back(shown(allSpread));
            }
            if (i <= EnsembleOptions::kVfaOverAlkalinity)
                nameLeader(outputs_[i], figure.categories.front(), indices[order.front()]);
            figure.series = {std::move(alone), std::move(total)};
            findings_.add(std::move(figure), cardOf(i, "Indices", true));
        }
        findings_.decision += fmt::format("Each run counts by {}.", statistic());
        findings_.add(std::move(sheet), {.section = "Table"});
    }

    void nameLeader(const Output& output, const std::string& key, const SobolIndex& index) {
        const std::string finding = std::isnan(index.total)
                                        ? output.label + ": it hardly varies"
                                        : fmt::format("{}: {} matters most", output.label, key);
        if (findings_.headline.empty()) findings_.headline = finding;
        findings_.decision += std::isnan(index.total)
                                  ? finding + ". "
                                  : fmt::format("{}, with a part in {:.0f} % of the variance. ",
                                                finding, std::min(100.0, 100 * index.total));
    }

    /// A grid must be even, so a range of ratios is shown by its logarithm.
    [[nodiscard]] std::tuple<Axis, double, double> gridAxis(std::size_t index) const {
        const Range& range = options_.ranges[index];
        const auto shown = [&](double x) { return range.logarithmic ? std::log10(x) : x; };
        return {Axis{.label = (range.logarithmic ? "log₁₀ " : "") + range.key,
                     .unit = unitOf(range),
                     .whole = scenario_.parameters.describe(range.key).whole},
                shown(range.low),
                (shown(range.high) - shown(range.low)) /
                    static_cast<double>(options_.pointsOf(index) - 1)};
    }

    [[nodiscard]] Figure mapOf(std::size_t output) const {
        const std::vector<double>& results = tally_.results[output];
        Figure figure{.id = "sweep-" + outputs_[output].name,
                      .title = withUnit(outputs_[output].label, outputs_[output].unit)};
        HeatMap map{.rows = static_cast<int>(options_.pointsOf(1)),
                    .values = results,
                    .lowest = quantileOf(results, 0),
                    .highest = quantileOf(results, 1),
                    .shading = HeatMap::Shading::Rising};
        if (!(map.highest > map.lowest)) map.highest = map.lowest + 1;
        std::tie(figure.x, map.firstX, map.stepX) = gridAxis(0);
        std::tie(figure.y, map.firstY, map.stepY) = gridAxis(1);
        figure.heatMap = std::move(map);
        return figure;
    }

    void addSweep() {
        const std::vector<Range>& ranges = options_.ranges;
        const std::vector<Member> members = options_.members(0, tally_.runs());
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            if (ranges.size() > 1) {
                findings_.add(mapOf(i), cardOf(i, "Sweep", true));
                continue;
            }
            Figure figure = figureFor(i, "sweep", {ranges[0].key, unitOf(ranges[0])});
            Series line{.name = outputs_[i].label, .y = tally_.results[i]};
            for (const Member& member : members) line.x.push_back(member.front());
            figure.series.push_back(std::move(line));
            findings_.add(std::move(figure), cardOf(i, "Sweep", false));
        }
        const std::vector<double>& methane = tally_.results[EnsembleOptions::kMethane];
        const auto sound = [&](const double& value) {
            return !std::isnan(value) &&
                   stabilityOf(peaks()[&value - methane.data()], limits_) != Severity::Critical;
        };
        const auto best = std::ranges::max_element(
            methane, {}, [&](const double& value) { return sound(value) ? value : -1; });
        if (!sound(*best)) {
            findings_.headline = findings_.decision = "Every run reaches Critical by VFA/ALK.";
            return;
        }
        std::vector<std::string> place;
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            place.push_back(ranges[i].key + " " +
                            formatQuantity(members[best - methane.begin()][i], unitOf(ranges[i])));
        }
        findings_.headline = "Most methane at " + joined(place, " and ");
        findings_.decision = fmt::format(
            "Methane, as {}, runs from {} to {} NL/d. By VFA/ALK, {} % of the runs reach Critical. "
            "Of the others, it is highest at {}.",
            statistic(), formatNumber(quantileOf(methane, 0)), formatNumber(quantileOf(methane, 1)),
            formatNumber(percentReaching(Severity::Critical), 3), joined(place, " and "));
    }

    void addRuns() {
        const std::size_t listed = std::min(tally_.runs(), kMostListed);
        Sheet sheet{
            .id = "runs",
            .title = listed < tally_.runs() ? fmt::format("The first {} runs", listed) : "Runs",
            .finding = fmt::format("Each output is {}.", statistic()),
            .headings = {{"run", "Run"}}};
        for (const Range& range : options_.ranges)
            sheet.headings.push_back({range.key, withUnit(range.key, unitOf(range))});
        for (const Output& output : outputs_)
            sheet.headings.push_back({output.name, withUnit(output.label, output.unit)});
        sheet.headings.push_back({"peak_VFA_ALK", "Peak VFA/ALK"});
        const std::size_t first = options_.ownRuns().first;
        for (const Member& member : options_.members(first, first + listed)) {
            const std::size_t run = sheet.rows.size();
            auto& row = sheet.rows.emplace_back(1, static_cast<double>(first + run + 1));
            row.insert(row.end(), member.begin(), member.end());
            for (const std::vector<double>& results : tally_.results)
                row.emplace_back(results[run]);
        }
        findings_.add(std::move(sheet), {.section = "Runs", .printed = false});
    }

    void addNotes() {
        std::vector<std::string>& notes = findings_.notes;
        const auto stalled =
            std::ranges::count_if(peaks(), [](double peak) { return std::isnan(peak); });
        findings_.facts["members"] = static_cast<int>(tally_.runs());
        findings_.facts["stalled"] = static_cast<int>(stalled);
        findings_.facts["days"] = scenario_.days();
        if (scenario_.recordedFeed) notes = scenario_.recordedFeed->notes;
        if (stalled > 0) {
            notes.push_back(fmt::format(
                "{} of the runs could not be solved to the end, and are left out from where they "
                "stopped. Look for an extreme range.",
                stalled));
        }
        for (const Range& range : options_.ranges) {
            const std::vector<Event>& events = scenario_.schedule.events();
            if (const auto event = std::ranges::find(events, range.key, &Event::key);
                event != events.end())
                findings_.decision +=
                    fmt::format(" An event sets {} on day {}, whatever its varied value.",
                                range.key, event->day);
        }
        if (options_.ranges.empty() && !options_.ownFeeds())
            notes.emplace_back("All members are alike, as no parameter varies, nor the feed.");
        if (!scenario_.steadyStart && options_.settings.whole("from_day") == 1) {
            notes.emplace_back(
                "The runs do not start from a steady state, so their start-up counts in each "
                "run's result. A later from_day leaves it out.");
        }
    }

    const EnsembleOptions& options_;
    const Scenario& scenario_;
    const Tally& tally_;
    std::vector<Output> outputs_;
    StabilityLimits limits_;
    Findings findings_;
};

}  // namespace

Study ensembleStudy(const EnsembleOptions& options) {
    options.validate();
    return {.work =
                [options](const Monitor& monitor) {
                    return findingsOf(options, tallyOf(options, false, monitor), monitor);
                },
            .scenario = options.scenario};
}

Findings findingsOf(const EnsembleOptions& options, const Tally& tally, const Monitor& monitor) {
    return Report(options, tally).write(monitor);
}

}  // namespace digestwin
