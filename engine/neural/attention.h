#pragma once

#include <cstddef>

namespace digestwin::neural {

/// One head's share of some tokens.
struct HeadRows {
    float* values = nullptr;
    std::ptrdiff_t count = 0;
    std::ptrdiff_t stride = 0;  ///< From one token's numbers to the next one's.
};

/// Replaces each query by the mean of the values, weighted by the softmax of its scaled products
/// with the keys. Each has `size` numbers, at most TabPfnNetwork::kMostHeadSize.
void attend(const HeadRows& queries, const HeadRows& keys, const HeadRows& values,
            std::ptrdiff_t size);

}  // namespace digestwin::neural
