#pragma once

#include <cstdint>
#include <span>

#include "core/random.h"

namespace digestwin {

/// Standard normal draws that can be had in any order, and cost little more than a table look-up.
/// Each is one of 4,096 equally likely values, so none lies beyond 3.67.
class IndexedNormals {
public:
    IndexedNormals(Seed seed, std::string_view task);

    /// Steele, Lea and Flood's SplitMix64 picks the value.
    [[nodiscard]] double at(std::uint64_t index) const {
        std::uint64_t bits = key_ + index * 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return values_[bits >> (64U - kBits)];
    }

private:
    static constexpr unsigned kBits = 12;

    std::uint64_t key_;
    std::span<const float> values_;
};

}  // namespace digestwin
