#include "audit/chemistry.h"

#include <cmath>

namespace digestwin {
namespace {

/// A value that hovers about its threshold, or one lost weekly sample, leaves one episode.
constexpr int kLongestLull = 21;

}  // namespace

Severity severityOfPh(double ph, const ChemistryLimits& limits) {
    if (ph < limits.phCritical) return Severity::Critical;
    return ph < limits.phWarning || ph > limits.phHigh ? Severity::Warning : Severity::Stable;
}

Severity severityOfAmmonia(double freeAmmonia, const ChemistryLimits& limits) {
    if (freeAmmonia > limits.ammoniaCritical) return Severity::Critical;
    return freeAmmonia > limits.ammoniaWarning ? Severity::Warning : Severity::Stable;
}

double freeAmmoniaOf(double totalAmmonia, double ph, double celsius) {
    return totalAmmonia / (1 + std::pow(10, 0.09018 + 2729.92 / (kZeroCelsius + celsius) - ph));
}

std::vector<Episode> phEpisodes(const std::string& place, std::span<const int> days,
                                std::span<const double> ph, const ChemistryLimits& limits) {
    std::vector<Finding> low;
    std::vector<Finding> high;
    for (std::size_t row = 0; row < days.size(); ++row) {
        const double value = ph[row];
        if (value < limits.phWarning)
            low.push_back(
                {days[row], severityOfPh(value, limits), value, limits.phWarning, -value});
        if (value > limits.phHigh)
            high.push_back({days[row], Severity::Warning, value, limits.phHigh, value});
    }
    std::vector<Episode> episodes =
        joinWarnings({Episode::Kind::Ph, place, "Low pH", "", "Warning below", limits.phCritical},
                     low, kLongestLull);
    mergeEpisodes(episodes, joinWarnings({Episode::Kind::Ph, place, "High pH", "", "Warning above"},
                                         high, kLongestLull));
    return episodes;
}

std::vector<Episode> ammoniaEpisodes(const std::string& place, std::span<const int> days,
                                     std::span<const double> freeAmmonia,
                                     const ChemistryLimits& limits) {
    std::vector<Finding> findings;
    for (std::size_t row = 0; row < days.size(); ++row) {
        const double value = freeAmmonia[row];
        if (value > limits.ammoniaWarning)
            findings.push_back(
                {days[row], severityOfAmmonia(value, limits), value, limits.ammoniaWarning, value});
    }
    return joinWarnings({Episode::Kind::Ammonia, place, "Free ammonia", "mg/L", "Warning above",
                         limits.ammoniaCritical},
                        findings, kLongestLull);
}

}  // namespace digestwin
