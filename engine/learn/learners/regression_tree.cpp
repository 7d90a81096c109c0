#include "learn/learners/regression_tree.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/saved_model.h"

namespace digestwin {

RegressionTree::Nursery::Nursery(const Samples& given)
    : samples(given), orders(given.features.width) {
    for (std::size_t feature = 0; feature < orders.size(); ++feature) {
        orders[feature].resize(given.size());
        std::iota(orders[feature].begin(), orders[feature].end(), 0U);
        std::ranges::stable_sort(orders[feature], {}, [&](std::uint32_t row) {
            return given.features.values[row * orders.size() + feature];
        });
    }
}

/// Keeps each node's samples as one stretch of every feature's order.
class RegressionTree::Grower {
public:
    Grower(const Nursery& nursery, std::span<const double> weights, Limits limits,
           RandomStream& random, std::vector<Node>& nodes)
        : samples_(nursery.samples),
          weights_(weights),
          limits_(limits),
          random_(random),
          nodes_(nodes),
          orders_(nursery.orders),
          left_(weights.size()),
          features_(orders_.size()) {
        std::iota(features_.begin(), features_.end(), 0U);
        const auto count = static_cast<double>(features_.size());
        tries_ = static_cast<std::size_t>(std::max(
            1.0, limits.featureShare == Limits::kRootOfFeatures ? std::sqrt(count)
                                                                : limits.featureShare * count));
        for (auto& order : orders_)
            std::erase_if(order, [&](std::uint32_t row) { return weights[row] == 0; });
        grow(0, orders_.front().size(), 0);
    }

private:
    struct Split {
        double score = 0;
        std::uint32_t feature = 0;
        std::size_t leftCount = 0;
    };

    [[nodiscard]] double valueOf(std::uint32_t row, std::size_t feature) const {
        return samples_.features.values[row * orders_.size() + feature];
    }

    [[nodiscard]] Split bestSplit(std::size_t from, std::size_t to, double weight, double sum) {
        Split best{sum * sum / weight + 1e-12};
        const std::size_t count = features_.size();
        // It draws on while those drawn allow no split.
        for (std::size_t tried = 0; tried < count && (tried < tries_ || best.leftCount == 0);
             ++tried) {
            if (tries_ < count) {
                const double ahead = random_.uniform() * static_cast<double>(count - tried);
                std::swap(features_[tried], features_[tried + static_cast<std::size_t>(ahead)]);
            }
            const std::uint32_t feature = features_[tried];
            const std::vector<std::uint32_t>& order = orders_[feature];
            double leftWeight = 0;
            double leftSum = 0;
            for (std::size_t i = from; i + 1 < to; ++i) {
                leftWeight += weights_[order[i]];
                leftSum += weights_[order[i]] * samples_.targets[order[i]];
                const double rightWeight = weight - leftWeight;
                // Multiplied out, as few pass, and a division is slow.
                const double scaled = leftSum * leftSum * rightWeight +
                                      (sum - leftSum) * (sum - leftSum) * leftWeight;
                if (scaled > best.score * leftWeight * rightWeight &&
                    std::min(leftWeight, rightWeight) >= limits_.leafWeight &&
                    valueOf(order[i], feature) < valueOf(order[i + 1], feature))
                    best = {scaled / (leftWeight * rightWeight), feature, i + 1 - from};
            }
        }
        return best;
    }

    void grow(std::size_t from, std::size_t to, int depth) {
        double weight = 0;
        double sum = 0;
        for (const std::uint32_t row : std::span(orders_.front()).subspan(from, to - from)) {
            weight += weights_[row];
            sum += weights_[row] * samples_.targets[row];
        }
        const std::size_t node = nodes_.size();
        nodes_.push_back({sum / weight});
        if (depth == limits_.depth || weight < 2 * limits_.leafWeight || to - from == 1) return;
        const Split split = bestSplit(from, to, weight, sum);
        if (split.leftCount == 0) return;

        const std::size_t middle = from + split.leftCount;
        const std::vector<std::uint32_t>& chosen = orders_[split.feature];
        nodes_[node] = {std::midpoint(valueOf(chosen[middle - 1], split.feature),
                                      valueOf(chosen[middle], split.feature)),
                        split.feature, 0, sum / weight};
        for (std::size_t i = from; i < to; ++i) left_[chosen[i]] = i < middle ? 1 : 0;
        for (auto& order : orders_) partition(std::span(order).subspan(from, to - from));
        grow(from, middle, depth + 1);
        nodes_[node].right = static_cast<std::uint32_t>(nodes_.size());
        grow(middle, to, depth + 1);
    }

    /// As std::stable_partition, without a branch or an allocation.
    void partition(std::span<std::uint32_t> rows) {
        spare_.resize(rows.size());
        std::size_t lefts = 0;
        std::size_t rights = 0;
        for (const std::uint32_t row : rows) {
            rows[lefts] = spare_[rights] = row;
            lefts += left_[row];
            rights += 1U - left_[row];
        }
        std::copy_n(spare_.begin(), rights, rows.subspan(lefts).begin());
    }

    const Samples& samples_;
    std::span<const double> weights_;
    Limits limits_;
    RandomStream& random_;
    std::vector<Node>& nodes_;
    std::vector<std::vector<std::uint32_t>> orders_;
    std::vector<std::uint8_t> left_;
    std::vector<std::uint32_t> spare_;
    std::vector<std::uint32_t> features_;
    std::size_t tries_ = 1;
};

RegressionTree::RegressionTree(const Nursery& nursery, std::span<const double> weights,
                               Limits limits, RandomStream& random) {
    const Grower grower(nursery, weights, limits, random, nodes_);
}

// The count of nodes, and each one's value, feature and right child.
void RegressionTree::appendTo(std::vector<double>& numbers) const {
    numbers.push_back(static_cast<double>(nodes_.size()));
    for (const Node& node : nodes_)
        numbers.insert(numbers.end(), {node.value, 1.0 * node.feature, 1.0 * node.right});
}

RegressionTree::RegressionTree(std::span<const double>& numbers) {
    const double count = numbers.empty() ? 0 : numbers.front();
    const bool whole = count >= 1 && 3 * count < static_cast<double>(numbers.size());
    if (!whole) refuseModel("tree");
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
        const std::span own = numbers.subspan(1 + 3 * i, 3);
        const bool onward =
            own[2] == 0 || (own[2] > static_cast<double>(i + 1) && own[2] <= count - 1);
        const bool sound = onward && own[1] >= 0 && own[1] < 1e6;
        if (!sound) refuseModel("tree");
        nodes_.push_back(
            {own[0], static_cast<std::uint32_t>(own[1]), static_cast<std::uint32_t>(own[2])});
    }
    numbers = numbers.subspan(1 + 3 * nodes_.size());
}

double RegressionTree::predict(std::span<const double> row, int depth) const {
    std::size_t at = 0;
    for (; nodes_[at].right != 0;
         at = row[nodes_[at].feature] <= nodes_[at].value ? at + 1 : nodes_[at].right) {
        if (depth-- == 0) return nodes_[at].mean;
        if (nodes_[at].feature >= row.size()) refuseModel("tree");
    }
    return nodes_[at].value;
}

}  // namespace digestwin
