#include "audit/warning.h"

#include <algorithm>

#include "core/text.h"

namespace digestwin {

std::string_view nameOf(Severity severity) {
    if (severity == Severity::Stable) return "Stable";
    return severity == Severity::Warning ? "Warning" : "Critical";
}

std::vector<std::string> Episode::cells(Calendar calendar) const {
    std::string threshold = thresholdName + " " + formatQuantity(worst.threshold, unit, 3);
    if (criticalThreshold)
        threshold += (kind == Kind::Ph ? ", Critical below " : ", Critical above ") +
                     formatQuantity(*criticalThreshold, unit, 3);
    return {std::string(nameOf(worst.severity)),
            place,
            check,
            formatDay(firstDay, calendar),
            formatDay(lastDay, calendar),
            formatQuantity(worst.value, unit, 3),
            threshold,
            limitedBy};
}

std::vector<Episode> joinEpisodes(const Episode& heading, std::span<const Finding> findings,
                                  int longestGap) {
    std::vector<Episode> episodes;
    for (const Finding& finding : findings) {
        if (episodes.empty() || finding.day - episodes.back().lastDay > longestGap ||
            (finding.severity == Severity::Stable) != episodes.back().stable()) {
            episodes.push_back(heading);
            episodes.back().firstDay = finding.day;
            episodes.back().worst = finding;
        }
        Episode& episode = episodes.back();
        episode.lastDay = finding.day;
        if (finding.badness > episode.worst.badness) episode.worst = finding;
    }
    return episodes;
}

std::vector<Episode> joinWarnings(const Episode& heading, std::span<const Finding> findings,
                                  int longestGap) {
    std::vector<Episode> episodes = joinEpisodes(heading, findings, longestGap);
    std::erase_if(episodes, [](const Episode& episode) { return episode.stable(); });
    return episodes;
}

void mergeEpisodes(std::vector<Episode>& episodes, const std::vector<Episode>& more) {
    const auto added = episodes.insert(episodes.end(), more.begin(), more.end());
    std::ranges::inplace_merge(episodes, added, {}, &Episode::firstDay);
}

}  // namespace digestwin
