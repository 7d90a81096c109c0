#pragma once

#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

namespace digestwin {

using Seed = std::uint32_t;

inline constexpr Seed kDefaultSeed = 1;

/// Draws that depend only on a seed and the name of a task, never on threads or on other draws.
/// The C++ standard fixes the generator but not its distributions, so those are written here.
class RandomStream {
public:
    RandomStream(Seed seed, std::string_view task);

    /// In [0, 1).
    double uniform();
    double normal();

    /// A seed for a library that makes its own draws.
    int librarySeed();

    /// 0 to count - 1 in random order.
    std::vector<std::size_t> permutation(std::size_t count);

private:
    std::mt19937_64 generator_;
};

}  // namespace digestwin
