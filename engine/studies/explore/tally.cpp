#include "studies/explore/tally.h"

#include <algorithm>
#include <cmath>

#include "audit/stability.h"
#include "core/threads.h"

namespace digestwin {
namespace {

/// One statistic of each member's days.
class Summary {
public:
    Summary(Statistic statistic, std::size_t members) : statistic_(statistic), values_(members) {}

    /// A missing value stays, as a member that has stalled shows no other again.
    void addDay(std::span<const float> day) {
        const auto combine = [&](auto operation) {
            std::ranges::transform(day, values_, values_.begin(), operation);
        };
        if (days_++ == 0 || statistic_ == Statistic::Last) {
            std::ranges::copy(day, values_.begin());
        } else if (statistic_ == Statistic::Mean) {
            combine(std::plus());
        } else if (statistic_ == Statistic::Highest) {
            combine([](double now, double before) { return std::max(now, before); });
        } else {
            combine([](double now, double before) { return std::min(now, before); });
        }
    }

    void appendTo(std::vector<double>& results) const {
        for (const double value : values_)
            results.push_back(statistic_ == Statistic::Mean ? value / days_ : value);
    }

private:
    Statistic statistic_;
    std::vector<double> values_;
    int days_ = 0;
};

/// `count` values at even ranks, or all of them if there are no more.
void appendRanks(std::span<const float> sorted, std::size_t count, std::vector<float>& values) {
    if (sorted.size() == count) {
        values.insert(values.end(), sorted.begin(), sorted.end());
        return;
    }
    for (std::size_t rank = 0; rank < count; ++rank) {
        const double level = static_cast<double>(rank) / static_cast<double>(count - 1);
        values.push_back(static_cast<float>(quantileOfSorted(sorted, level)));
    }
}

/// Sorts the readings, and adds their days.
void addDays(BatchDays& readings, const StabilityLimits& limits, Tally& tally) {
    const std::size_t sorts = readings.days * readings.probes;
    const auto membersOf = [&](std::size_t sort) {
        return readings.at(static_cast<int>(sort / readings.probes), sort % readings.probes);
    };
    std::vector<std::span<float>> sorted(sorts);
    parallelRanges(sorts, [&](std::size_t sort) { sorted[sort] = sortKnown(membersOf(sort)); });
    for (std::size_t sort = 0; sort < sorts; ++sort) {
        const std::size_t output = sort % readings.probes;
        const std::span<const float> known = sorted[sort];
        tally.fans[output].addSortedDay(known);
        if (!tally.ranks.empty()) {
            std::vector<float>& ranks = tally.ranks[output];
            const std::size_t end = ranks.size() + std::min(readings.members, Tally::kRanks);
            appendRanks(known, std::min(known.size(), Tally::kRanks), ranks);
            ranks.resize(end);
        }
        if (output != EnsembleOptions::kVfaOverAlkalinity) continue;
        const auto countFrom = [&](Severity least) {
            return static_cast<int>(known.end() -
                                    std::ranges::partition_point(known, [&](double ratio) {
                                        return stabilityOf(ratio, limits) < least;
                                    }));
        };
        tally.solved.push_back(static_cast<int>(known.size()));
        tally.warning.push_back(countFrom(Severity::Warning));
        tally.critical.push_back(countFrom(Severity::Critical));
    }
}

/// `report` is given the share of the days that are done.
void addBatch(const EnsembleOptions& options, Batch& batch, std::size_t members, Tally& tally,
              const std::function<void(double)>& report) {
    const std::size_t outputs = tally.results.size() - 1;
    std::vector summaries(
        outputs, Summary(static_cast<Statistic>(options.settings.whole("statistic")), members));
    summaries.emplace_back(Statistic::Highest, members);
    const StabilityLimits limits(options.scenario.parameters);
    const int fromDay = options.settings.whole("from_day");
    while (batch.daysLeft() > 0) {
        const int done = batch.day();
        report(1.0 * done / options.scenario.days());
        BatchDays& readings = batch.advance();
        for (int day = std::max(0, fromDay - 1 - done); day < readings.days; ++day) {
            for (std::size_t i = 0; i < outputs; ++i) summaries[i].addDay(readings.at(day, i));
            summaries.back().addDay(readings.at(day, EnsembleOptions::kVfaOverAlkalinity));
        }
        if (!tally.fans.empty()) addDays(readings, limits, tally);
    }
    for (std::size_t i = 0; i < summaries.size(); ++i) summaries[i].appendTo(tally.results[i]);
}

}  // namespace

Tally tallyOf(const EnsembleOptions& options, bool mergeable, const Monitor& monitor) {
    options.validate();
    BatchOptions plan{.ownFeeds = options.ownFeeds()};
    for (const Range& range : options.ranges) plan.keys.push_back(range.key);
    for (const Output& output : options.outputs()) plan.probes.push_back(output.probe);

    // Quantiles need all members side by side. Other studies take a few at a time.
    const auto [first, end] = options.ownRuns();
    const bool daily = options.design == Design::MonteCarlo;
    const std::size_t width = daily ? end - first : 64 * Batch::kGroup;
    Tally tally;
    tally.results.resize(plan.probes.size() + 1);
    tally.fans.resize(daily ? plan.probes.size() : 0);
    tally.ranks.resize(mergeable ? tally.fans.size() : 0);
    const auto all = static_cast<double>(end - first);
    for (plan.firstMember = first; plan.firstMember < end; plan.firstMember += width) {
        const std::size_t members = std::min(width, end - plan.firstMember);
        const auto done = static_cast<double>(plan.firstMember - first);
        Batch batch(options.scenario, options.members(plan.firstMember, plan.firstMember + members),
                    plan, monitor);
        addBatch(options, batch, members, tally, [&](double share) {
            monitor.report("Running the members",
                           (done + share * static_cast<double>(members)) / all);
        });
    }
    return tally;
}

Tally merged(std::span<const Tally> shards, const Monitor& monitor) {
    const std::size_t days = shards.front().solved.size();
    Tally all{.solved = std::vector<int>(days)};
    all.warning = all.critical = all.solved;
    all.results.resize(shards.front().results.size());
    all.fans.resize(shards.front().ranks.size());
    for (const Tally& shard : shards) {
        for (std::size_t i = 0; i < all.results.size(); ++i)
            std::ranges::copy(shard.results[i], std::back_inserter(all.results[i]));
        for (const auto counts : {&Tally::solved, &Tally::warning, &Tally::critical})
            std::ranges::transform(all.*counts, shard.*counts, (all.*counts).begin(), std::plus());
    }
    std::vector<float> members;
    for (std::size_t day = 0; day < days; ++day) {
        monitor.report("Merging", static_cast<double>(day) / static_cast<double>(days));
        for (std::size_t output = 0; output < all.fans.size(); ++output) {
            members.clear();
            for (const Tally& shard : shards) {
                const auto solved = static_cast<std::size_t>(shard.solved[day]);
                appendRanks(std::span(shard.ranks[output])
                                .subspan(day * shard.ranksADay(), std::min(solved, Tally::kRanks)),
                            solved, members);
            }
            all.fans[output].addSortedDay(sortKnown(members));
        }
    }
    return all;
}

}  // namespace digestwin
