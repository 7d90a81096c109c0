#pragma once

#include "data/plant_log.h"

namespace digestwin {

/// A column of feed, with what the log says of its strength.
struct Feed {
    std::size_t column = 0;
    double m3PerUnit = kMissing;  ///< Missing if its unit is unknown.
    bool weighed = false;         ///< A tonne of it is taken as one m³.

    // In kg/m3 on each row, where a column gives them. Missing on days without a sample.
    std::optional<std::valarray<double>> volatileSolids;
    std::optional<std::valarray<double>> cod;
};

/// All that is fed to a reactor, or to the plant if `reactor` is empty: the flow columns if there
/// are any, as they are the total, and else the feedstocks.
std::vector<Feed> feedsOf(const PlantLog& log, const Mapping& mapping, const std::string& reactor);

}  // namespace digestwin
