#include "core/indexed_normals.h"

#include <cmath>
#include <numbers>

namespace digestwin {
namespace {

/// The middles of equal shares of the distribution, each by Newton's method from the one before.
std::vector<float> normalQuantiles(std::size_t count) {
    std::vector<float> values(count);
    double z = 0;
    for (std::size_t i = count / 2; i < count; ++i) {
        const double above = 1 - (static_cast<double>(i) + 0.5) / static_cast<double>(count);
        for (int round = 0; round < 6; ++round) {
            z += (std::erfc(z / std::numbers::sqrt2) / 2 - above) *
                 std::sqrt(2 * std::numbers::pi) * std::exp(z * z / 2);
        }
        values[i] = static_cast<float>(z);
        values[count - 1 - i] = -values[i];
    }
    return values;
}

}  // namespace

IndexedNormals::IndexedNormals(Seed seed, std::string_view task)
    : key_(static_cast<std::uint64_t>(RandomStream(seed, task).uniform() * 0x1p64)) {
    static const std::vector<float> kValues = normalQuantiles(1U << kBits);
    values_ = kValues;
}

}  // namespace digestwin
