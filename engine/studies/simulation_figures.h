#pragma once

#include <array>

#include "core/figure.h"
#include "studies/simulation.h"

namespace digestwin {

/// An earlier run to set beside the present one.
struct Comparison {
    const SimulationResult* pinned = nullptr;
    bool difference = false;  ///< Show the present run less the pinned one, in place of both.
};

/// The keys of the quantities that tell the most about a run.
std::array<std::string_view, 6> tellingQuantities(const SimulationResult& result);

/// One quantity over time. Of more than six tanks, it shows six, from the first to the last.
Figure figureOf(const SimulationResult& result, std::string_view quantityKey,
                const Comparison& comparison = {});

/// At most `most` of the tanks, evenly spread, with the first and the last.
std::vector<std::size_t> spreadOfTanks(std::size_t tanks, std::size_t most);

}  // namespace digestwin
