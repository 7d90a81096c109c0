#pragma once

#include "audit/warning.h"

namespace digestwin {

/// Follows one population down a cascade. Its series have a value for each day from day 1.
///
/// In the first tank, a population washes out where its best growth was below the dilution on at
/// least five of the last seven days. The amount of biomass plays no part, so a start-up that sheds
/// a surplus raises nothing. A later tank is reseeded from upstream, so there it also takes a
/// washout in the tank before, and the loss of half the biomass since that began. An episode lasts
/// until the population is back above 1 mg/L.
class WashoutAudit {
public:
    /// Growth counts as below the dilution where it is below that `share` of it.
    WashoutAudit(std::string population, std::span<const double> dilutionPerDay, double share);

    /// Call it for each tank, from the first.
    std::vector<Episode> nextTank(const std::string& place,
                                  std::span<const double> bestGrowthPerDay,
                                  std::span<const double> biomassGPerL);

private:
    std::string population_;
    std::span<const double> dilutionPerDay_;
    double share_;
    std::vector<bool> upstreamWashingOut_;  ///< Empty before the first tank.
};

}  // namespace digestwin
