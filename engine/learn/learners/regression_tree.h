#pragma once

#include <cstdint>

#include "core/random.h"
#include "learn/samples.h"

namespace digestwin {

/// A tree of least-squares splits (CART). No feature may be missing.
class RegressionTree {
public:
    struct Limits {
        static constexpr int kAnyDepth = 64;
        static constexpr double kRootOfFeatures = 0;

        int depth = kAnyDepth;
        double leafWeight = 1;    ///< The least.
        double featureShare = 1;  ///< That a split chooses from, drawn afresh for each.
    };

    /// Samples sorted once by each feature, for all the trees that grow from them.
    struct Nursery {
        explicit Nursery(const Samples& given);

        const Samples& samples;
        std::vector<std::vector<std::uint32_t>> orders;
    };

    /// Each sample counts as often as its weight says.
    RegressionTree(const Nursery& nursery, std::span<const double> weights, Limits limits,
                   RandomStream& random);

    /// Takes a tree from the front of `numbers`, as appendTo wrote it. Throws InputError if none is
    /// there.
    explicit RegressionTree(std::span<const double>& numbers);

    void appendTo(std::vector<double>& numbers) const;

    /// One that was grown, and not loaded, can also answer as if it ended at a lesser depth.
    [[nodiscard]] double predict(std::span<const double> row, int depth = Limits::kAnyDepth) const;

private:
    /// A node's left child follows it.
    struct Node {
        double value = 0;  ///< Of a leaf, or else the threshold.
        std::uint32_t feature = 0;
        std::uint32_t right = 0;  ///< Zero for a leaf.
        double mean = 0;
    };

    class Grower;

    std::vector<Node> nodes_;
};

}  // namespace digestwin
