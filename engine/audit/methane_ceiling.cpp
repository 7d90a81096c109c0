#include "audit/methane_ceiling.h"

#include <algorithm>
#include <deque>

#include "core/conventions.h"

namespace digestwin {

std::vector<Episode> ceilingEpisodes(const std::string& place, const MethaneAccount& account) {
    // An unfed tank sits exactly on its ceiling, so rounding must not tip it over.
    const auto check = [](std::vector<Finding>& findings, int day, double methaneNl, double codG) {
        const double ceiling = kMethaneNlPerGCod * codG;
        if (methaneNl <= ceiling * (1 + 1e-6) + 0.01) return;
        findings.push_back({day, Severity::Warning, methaneNl, ceiling, methaneNl - ceiling});
    };

    std::vector<Finding> daily;
    std::vector<Finding> cumulative;
    std::deque<int> peaks;  // The rows of the window whose load no later one has passed.
    int oldest = 0;
    double turnovers = 0;  // Tank volumes of feed since `oldest`.
    double methaneNl = 0;
    double codG = account.startCodG;
    for (int row = 0; row < std::ssize(account.methaneNl); ++row) {
        turnovers += account.dilutionPerDay[row];
        while (oldest < row && turnovers - account.dilutionPerDay[oldest] >= 1) {
            turnovers -= account.dilutionPerDay[oldest++];
        }
        while (!peaks.empty() && account.codInG[peaks.back()] <= account.codInG[row])
            peaks.pop_back();
        peaks.push_back(row);
        while (peaks.front() < oldest) peaks.pop_front();

        check(daily, row + 1, account.methaneNl[row],
              account.codInG[peaks.front()] + std::max(0.0, -account.codGainG[row]));
        methaneNl += account.methaneNl[row];
        codG += account.codInG[row];
        check(cumulative, row + 1, methaneNl, codG);
    }

    // Random feed moves a day's ceiling about, so flagged days within a week are one episode.
    auto episodes = joinEpisodes(
        {Episode::Kind::Ceiling, place, "Methane above its ceiling", "NL/d", "ceiling"}, daily, 7);
    mergeEpisodes(episodes, joinEpisodes({Episode::Kind::Ceiling, place,
                                          "Total methane above its ceiling", "NL", "ceiling"},
                                         cumulative));
    return episodes;
}

}  // namespace digestwin
