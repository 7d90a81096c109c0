#include "audit/stability.h"

#include <algorithm>
#include <cmath>

namespace digestwin {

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

}  // namespace digestwin
