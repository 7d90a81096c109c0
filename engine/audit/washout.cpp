#include "audit/washout.h"

#include <utility>

namespace digestwin {

WashoutAudit::WashoutAudit(std::string population, std::span<const double> dilutionPerDay)
    : population_(std::move(population)),
      dilutionPerDay_(dilutionPerDay),
      unseeded_(dilutionPerDay.size(), true) {}

std::vector<Episode> WashoutAudit::nextTank(const std::string& place,
                                            std::span<const double> bestGrowthPerDay) {
    constexpr int kWindowDays = 7;
    constexpr int kLosingDays = 5;
    const auto shortfall = [&](int row) { return dilutionPerDay_[row] - bestGrowthPerDay[row]; };
    std::vector<Finding> findings;
    int losing = 0;
    int lastLoss = 0;
    for (int row = 0; row < std::ssize(bestGrowthPerDay); ++row) {
        if (shortfall(row) > 0) {
            ++losing;
            lastLoss = row;
        }
        if (row >= kWindowDays && shortfall(row - kWindowDays) > 0) --losing;
        unseeded_[row] = unseeded_[row] && losing >= kLosingDays;
        if (!unseeded_[row]) continue;
        findings.push_back({row + 1, Severity::Critical, bestGrowthPerDay[lastLoss],
                            dilutionPerDay_[lastLoss], shortfall(lastLoss)});
    }
    return joinEpisodes({.kind = Episode::Kind::Washout,
                         .place = place,
                         .check = "Washout of " + population_,
                         .unit = "1/d",
                         .thresholdName = "growth must match"},
                        findings);
}

}  // namespace digestwin
