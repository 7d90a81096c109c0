#include "audit/stability.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace digestwin {
namespace {

constexpr int kLongestSampleGap = 7;

}  // namespace

Severity stabilityOf(double vfaOverAlkalinity, const StabilityLimits& limits) {
    if (vfaOverAlkalinity > limits.critical) return Severity::Critical;
    return vfaOverAlkalinity >= limits.warning ? Severity::Warning : Severity::Stable;
}

std::vector<Episode> stabilityEpisodes(const std::string& place, std::span<const int> days,
                                       std::span<const double> vfaOverAlkalinity,
                                       const StabilityLimits& limits) {
    std::vector<Finding> findings;
    findings.reserve(vfaOverAlkalinity.size());
    for (int row = 0; row < std::ssize(vfaOverAlkalinity); ++row) {
        const double ratio = vfaOverAlkalinity[row];
        if (std::isnan(ratio)) continue;
        findings.push_back({days[row], stabilityOf(ratio, limits), ratio, limits.warning, ratio});
    }
    return joinEpisodes({.place = place,
                         .check = "VFA/ALK",
                         .thresholdName = "Warning from",
                         .criticalThreshold = limits.critical},
                        findings, kLongestSampleGap);
}

std::vector<Episode> latestStability(const std::vector<Episode>& episodes) {
    std::vector<Episode> latest;
    for (const Episode& episode : episodes) {
        if (episode.kind != Episode::Kind::Stability) continue;
        const auto earlier = std::ranges::find(latest, episode.place, &Episode::place);
        if (earlier == latest.end()) {
            latest.push_back(episode);
        } else {
            *earlier = episode;
        }
    }
    return latest;
}

std::optional<Severity> plantStability(const std::vector<Episode>& episodes) {
    std::optional<Severity> worst;
    for (const Episode& episode : latestStability(episodes))
        worst = std::max(worst, std::optional(episode.worst.severity));
    return worst;
}

std::vector<Episode> departureEpisodes(const std::string& place, std::span<const int> days,
                                       std::span<const double> vfaOverAlkalinity) {
    constexpr int kBaselineDays = 60;
    constexpr std::size_t kFewestSamples = 6;
    std::vector<Finding> findings;
    std::vector<double> before;
    for (int row = 0; row < std::ssize(vfaOverAlkalinity); ++row) {
        const double ratio = vfaOverAlkalinity[row];
        if (std::isnan(ratio)) continue;
        before.clear();
        std::copy_if(vfaOverAlkalinity.begin() +
                         (std::ranges::lower_bound(days, days[row] - kBaselineDays) - days.begin()),
                     vfaOverAlkalinity.begin() + row, std::back_inserter(before),
                     [](double value) { return value > 0; });
        if (before.size() < kFewestSamples) continue;
        const auto median = before.begin() + std::ssize(before) / 2;
        std::ranges::nth_element(before, median);
        const double limit = 2 * *median;
        findings.push_back({days[row], ratio > limit ? Severity::Warning : Severity::Stable, ratio,
                            limit, ratio / limit});
    }
    auto episodes = joinEpisodes({.kind = Episode::Kind::Departure,
                                  .place = place,
                                  .check = "VFA/ALK rising",
                                  .thresholdName = "twice its 60-day median:"},
                                 findings, kLongestSampleGap);
    std::erase_if(episodes, std::mem_fn(&Episode::stable));
    return episodes;
}

}  // namespace digestwin
