#pragma once

#include "audit/warning.h"

namespace digestwin {

/// Follows one population down a cascade. Its series have a value for each day from day 1.
///
/// A population washes out where its best growth was below the dilution on at least five of the
/// last seven days, and the tank upstream, if any, is washing out too: while that one holds its
/// biomass, it reseeds the next. The amount of biomass plays no part, so a start-up that sheds
/// surplus biomass raises nothing.
class WashoutAudit {
public:
    WashoutAudit(std::string population, std::span<const double> dilutionPerDay);

    /// Call it for each tank, from the first.
    std::vector<Episode> nextTank(const std::string& place,
                                  std::span<const double> bestGrowthPerDay);

private:
    std::string population_;
    std::span<const double> dilutionPerDay_;
    std::vector<bool> unseeded_;
};

}  // namespace digestwin
