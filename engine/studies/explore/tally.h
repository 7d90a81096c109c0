#pragma once

#include "studies/explore/ensemble_options.h"
#include "studies/explore/fan.h"

namespace digestwin {

/// What is kept of an ensemble's runs. No part of it grows with members times days.
struct Tally {
    /// Of each day's sorted members, so many are kept for a merge: every half of a percentile.
    static constexpr std::size_t kRanks = 201;

    /// For each output the statistic of each run, and last each run's highest VFA/ALK. They are
    /// missing if it stalled.
    std::vector<std::vector<double>> results;

    // Only of a Monte Carlo study, by day.
    std::vector<Fan> fans;                  ///< For each output.
    std::vector<int> solved;                ///< The members that have not stalled,
    std::vector<int> warning;               ///< those in Warning or worse,
    std::vector<int> critical;              ///< and those in Critical.
    std::vector<std::vector<float>> ranks;  ///< For each output, ranksADay values each day.

    [[nodiscard]] std::size_t runs() const { return results.front().size(); }
    [[nodiscard]] std::size_t ranksADay() const { return std::min(runs(), kRanks); }
};

/// Does the shard's runs. The ranks are only kept if `mergeable`. Throws Cancelled, and InputError.
Tally tallyOf(const EnsembleOptions& options, bool mergeable, const Monitor& monitor = {});

/// Of all the shards of a study, in order. It is what one process would have found, except that
/// the daily quantiles are interpolated between the ranks of shards that have more members.
Tally merged(std::span<const Tally> shards, const Monitor& monitor = {});

}  // namespace digestwin
