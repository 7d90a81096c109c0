#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace digestwin {

/// What the solvers need of a pack, beyond arithmetic. A pack holds one variable of neighbouring
/// tanks: SIMD lanes provide these members themselves, and a double is a pack of one.
template <class Pack>
struct PackOf : Pack {};

template <>
struct PackOf<double> {
    static constexpr std::size_t kWidth = 1;

    static double load(const double* values) { return *values; }
    static void store(double pack, double* values) { *values = pack; }
    static double abs(double pack) { return std::abs(pack); }
    static double max(double a, double b) { return std::max(a, b); }
    static double sum(double pack) { return pack; }

    /// For each tank of a pack, the value in the tank before it.
    static double upstream(double previous, double /*pack*/) { return previous; }
};

}  // namespace digestwin
