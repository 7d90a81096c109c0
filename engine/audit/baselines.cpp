#include "audit/baselines.h"

#include <algorithm>
#include <cmath>

#include "core/table.h"

namespace digestwin {
namespace {

constexpr int kBaselineDays = 60;

/// For each day, the median of the values from `farthest` to `nearest` days before it, if there
/// are `fewest` or more.
std::vector<double> trailingMedians(std::span<const int> days, std::span<const double> values,
                                    int farthest, int nearest, std::size_t fewest) {
    std::vector<double> medians(days.size());
    std::vector<double> sorted;
    // One pass that moves as it compares is quicker than a search and a move.
    const auto insert = [&](double value) {
        std::size_t place = sorted.size();
        sorted.push_back(value);
        for (; place > 0 && sorted[place - 1] > value; --place) sorted[place] = sorted[place - 1];
        sorted[place] = value;
    };
    std::size_t oldest = 0;
    std::size_t next = 0;
    for (std::size_t row = 0; row < days.size(); ++row) {
        for (; next < days.size() && days[next] <= days[row] - nearest; ++next) {
            if (!std::isnan(values[next])) insert(values[next]);
        }
        for (; days[oldest] < days[row] - farthest; ++oldest) {
            if (!std::isnan(values[oldest]))
                sorted.erase(std::ranges::find(sorted, values[oldest]));
        }
        medians[row] = sorted.size() < fewest ? kMissing : sorted[sorted.size() / 2];
    }
    return medians;
}

}  // namespace

std::vector<Episode> departureEpisodes(const std::string& place, std::span<const int> days,
                                       std::span<const double> vfaOverAlkalinity) {
    std::vector<double> ratios(vfaOverAlkalinity.begin(), vfaOverAlkalinity.end());
    std::ranges::replace(ratios, 0.0, kMissing);
    const std::vector<double> medians = trailingMedians(days, ratios, kBaselineDays, 1, 6);
    std::vector<Finding> findings;
    for (std::size_t row = 0; row < days.size(); ++row) {
        const double ratio = vfaOverAlkalinity[row];
        const double limit = 2 * medians[row];
        if (!std::isnan(ratio + limit))
            findings.push_back({days[row], ratio > limit ? Severity::Warning : Severity::Stable,
                                ratio, limit, ratio / limit});
    }
    return joinWarnings({.kind = Episode::Kind::Departure,
                         .place = place,
                         .check = "VFA/ALK rising",
                         .thresholdName = "twice its 60-day median:"},
                        findings);
}

std::vector<double> yieldPercentOfBaseline(std::span<const int> days, std::span<const double> gas,
                                           std::span<const double> load) {
    constexpr double kMemoryDays = 3;
    std::vector<double> yields(days.size(), kMissing);
    double remembered = kMissing;
    for (std::size_t row = 0; row < days.size(); ++row) {
        if (!(load[row] >= 0)) continue;
        remembered =
            std::isnan(remembered) ? load[row] : std::lerp(remembered, load[row], 1 / kMemoryDays);
        if (load[row] > 0 && gas[row] >= 0) yields[row] = gas[row] / remembered;
    }
    std::vector<double> percent = trailingMedians(days, yields, 6, 0, 4);
    std::ranges::transform(percent, trailingMedians(days, yields, 6 + kBaselineDays, 7, 14),
                           percent.begin(), [](double recent, double baseline) {
                               return baseline > 0 ? 100 * recent / baseline : kMissing;
                           });
    return percent;
}

std::vector<Episode> yieldEpisodes(const std::string& place, std::span<const int> days,
                                   std::span<const double> percentOfBaseline, double drop) {
    const double limit = 100 * (1 - drop);
    std::vector<Finding> findings;
    for (std::size_t row = 0; row < days.size(); ++row) {
        const double percent = percentOfBaseline[row];
        if (percent < limit)
            findings.push_back({days[row], Severity::Warning, percent, limit, -percent});
    }
    return joinWarnings({.kind = Episode::Kind::Yield,
                         .place = place,
                         .check = "Yield falling",
                         .unit = "%",
                         .thresholdName = "Warning below"},
                        findings);
}

}  // namespace digestwin
