#include "audit/washout.h"

#include <algorithm>
#include <utility>

namespace digestwin {

WashoutAudit::WashoutAudit(std::string population, std::span<const double> dilutionPerDay,
                           double share)
    : population_(std::move(population)), dilutionPerDay_(dilutionPerDay), share_(share) {}

std::vector<Episode> WashoutAudit::nextTank(const std::string& place,
                                            std::span<const double> bestGrowthPerDay,
                                            std::span<const double> biomassGPerL) {
    constexpr int kWindowDays = 7;
    constexpr int kLosingDays = 5;
    constexpr int kLongestLullDays = 30;
    constexpr double kGoneGPerL = 1e-3;
    const auto shortfall = [&](int row) {
        return share_ * dilutionPerDay_[row] - bestGrowthPerDay[row];
    };
    const bool firstTank = upstreamWashingOut_.empty();
    std::vector<Finding> findings;
    int losing = 0;
    int lastLoss = 0;
    double whileSeeded = 0;
    for (int row = 0; row < std::ssize(bestGrowthPerDay); ++row) {
        if (shortfall(row) > 0) {
            ++losing;
            lastLoss = row;
        }
        if (row >= kWindowDays && shortfall(row - kWindowDays) > 0) --losing;
        if (!firstTank && !upstreamWashingOut_[row]) whileSeeded = biomassGPerL[row];

        const bool gone = biomassGPerL[row] < kGoneGPerL;
        const bool unseeded =
            firstTank || biomassGPerL[row] < whileSeeded / 2 || (gone && upstreamWashingOut_[row]);
        const bool ongoing = !findings.empty() && findings.back().day == row;
        if ((losing >= kLosingDays && unseeded) || (ongoing && gone)) {
            findings.push_back({row + 1, Severity::Critical, bestGrowthPerDay[lastLoss],
                                dilutionPerDay_[lastLoss], shortfall(lastLoss)});
        }
    }

    std::vector<Episode> episodes = joinEpisodes({.kind = Episode::Kind::Washout,
                                                  .place = place,
                                                  .check = "Washout of " + population_,
                                                  .unit = "1/d",
                                                  .thresholdName = "growth must match"},
                                                 findings, kLongestLullDays);
    upstreamWashingOut_.assign(dilutionPerDay_.size(), false);
    for (const Episode& episode : episodes) {
        std::fill(upstreamWashingOut_.begin() + episode.firstDay - 1,
                  upstreamWashingOut_.begin() + episode.lastDay, true);
    }
    return episodes;
}

}  // namespace digestwin
