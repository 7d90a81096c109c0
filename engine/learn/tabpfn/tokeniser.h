#pragma once

#include "learn/samples.h"
#include "learn/tabpfn/weights.h"

namespace digestwin {

/// Prepares rows as the first member of the makers' ensemble does: each feature that varies, then
/// the rank of each, then for v2 their leading singular directions, all z-scored and cut into
/// tokens.
class Tokeniser {
public:
    /// All that it learns comes from these rows.
    Tokeniser(const FeatureRows& context, const TabPfnWeights& weights);

    [[nodiscard]] TokenRows operator()(const FeatureRows& rows) const;

private:
    using Columns = std::vector<std::vector<double>>;

    [[nodiscard]] Columns columnsOf(const FeatureRows& rows) const;

    std::size_t perToken_;
    std::vector<std::size_t> varying_;
    Columns quantiles_;   ///< Of each varying feature, at even steps from 0 to 1.
    Columns directions_;  ///< Each has a weight for each feature and each rank.
    std::vector<double> means_;
    std::vector<double> scales_;
};

}  // namespace digestwin
