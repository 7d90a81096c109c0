#pragma once

#include <algorithm>

#include "audit/warning.h"

namespace digestwin {

/// As text under a row of headings. What limited growth is left out if none of them knows it.
inline std::vector<std::vector<std::string>> episodeRows(std::span<const Episode> episodes,
                                                         Calendar calendar) {
    std::vector<std::vector<std::string>> rows;
    rows.emplace_back(Episode::kHeadings.begin(), Episode::kHeadings.end());
    for (const Episode& episode : episodes) rows.push_back(episode.cells(calendar));
    if (std::ranges::all_of(episodes, &std::string::empty, &Episode::limitedBy)) {
        for (auto& row : rows) row.pop_back();
    }
    return rows;
}

}  // namespace digestwin
