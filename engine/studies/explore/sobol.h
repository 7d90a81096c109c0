#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/monitor.h"
#include "core/random.h"

namespace digestwin {

/// Sobol's sequence with a seeded digital shift: points that fill the unit cube more evenly than
/// random ones, and can be had in any order.
class EvenPoints {
public:
    EvenPoints(std::size_t dimensions, Seed seed);
    EvenPoints(const EvenPoints&) = delete;
    EvenPoints& operator=(const EvenPoints&) = delete;
    ~EvenPoints();

    std::vector<double> at(std::size_t index);

private:
    struct Engine;
    std::unique_ptr<Engine> engine_;
};

/// Saltelli's design has this many runs for each sample: two points, and then the first with each
/// factor in turn taken from the second.
constexpr std::size_t runsPerSample(std::size_t factors) {
    return factors + 2;
}

/// The factors of one of those runs, each from 0 to 1. `points` has two dimensions for each.
std::vector<double> saltelliPoint(EvenPoints& points, std::size_t factors, std::size_t run);

/// The shares of a result's variance that one factor explains, each with the half width of its
/// 95 % bootstrap interval. They are missing if the result does not vary.
struct SobolIndex {
    double first = 0;  ///< Alone, by Saltelli et al. 2010.
    double firstSpread = 0;
    double total = 0;  ///< With all its interactions, by Jansen 1999.
    double totalSpread = 0;
};

/// `results` are those of the runs, in order. A sample with a missing one does not count.
std::vector<SobolIndex> sobolIndicesOf(std::span<const double> results, std::size_t factors,
                                       Seed seed, const Monitor& monitor = {});

}  // namespace digestwin
