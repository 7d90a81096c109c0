#include "core/random.h"

#include <cmath>
#include <numeric>

namespace digestwin {
namespace {

std::mt19937_64 generatorFor(Seed seed, std::string_view task) {
    std::vector<std::uint32_t> key{seed};
    for (const char c : task) key.push_back(static_cast<unsigned char>(c));
    std::seed_seq sequence(key.begin(), key.end());
    return std::mt19937_64(sequence);
}

}  // namespace

RandomStream::RandomStream(Seed seed, std::string_view task)
    : generator_(generatorFor(seed, task)) {}

double RandomStream::uniform() {
    return static_cast<double>(generator_() >> 11U) * 0x1p-53;
}

// Marsaglia's polar method.
double RandomStream::normal() {
    for (;;) {
        const double u = 2 * uniform() - 1;
        const double v = 2 * uniform() - 1;
        const double radius = u * u + v * v;
        if (radius > 0 && radius < 1) return u * std::sqrt(-2 * std::log(radius) / radius);
    }
}

int RandomStream::librarySeed() {
    return static_cast<int>(generator_() >> 33U);
}

std::vector<std::size_t> RandomStream::permutation(std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    for (std::size_t left = count; left > 1; --left) {
        std::swap(order[left - 1], order[generator_() % left]);
    }
    return order;
}

}  // namespace digestwin
