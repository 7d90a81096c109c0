#include "learn/learners/forests.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace digestwin {
namespace {

/// How often each sample comes up in as many draws, with these chances.
std::vector<double> bootstrap(const std::vector<double>& chances, RandomStream& random) {
    std::vector<double> edges(chances.size());
    std::inclusive_scan(chances.begin(), chances.end(), edges.begin());
    std::vector<double> counts(chances.size());
    for (std::size_t draw = 0; draw < chances.size(); ++draw)
        ++counts[std::ranges::lower_bound(edges, random.uniform() * edges.back()) - edges.begin()];
    return counts;
}

/// Hands each tree of a forest to use(its place, the tree).
void grow(const RandomForest::Plan& plan, RandomStream random, const Samples& samples,
          const Monitor& monitor, const auto& use) {
    const RegressionTree::Nursery nursery(samples);
    std::vector<double> counts;
    for (int tree = 0; tree < plan.trees; ++tree) {
        monitor.throwIfCancelled();
        counts.assign(samples.size(), 0);
        for (std::size_t draw = 0; draw < counts.size(); ++draw)
            ++counts[static_cast<std::size_t>(random.uniform() *
                                              static_cast<double>(counts.size()))];
        use(tree, RegressionTree(nursery, counts, plan.limits, random));
    }
}

}  // namespace

RandomForest::RandomForest(const SavedModel& saved) {
    std::span numbers = saved.numbers;
    do {
        trees_.emplace_back(numbers);
    } while (!numbers.empty());
}

SavedModel RandomForest::save() const {
    SavedModel saved{kKind};
    for (const RegressionTree& tree : trees_) tree.appendTo(saved.numbers);
    return saved;
}

void RandomForest::fit(const Samples& samples, const Monitor& monitor) {
    trees_.clear();
    grow(plan_, random_, samples, monitor,
         [&](int /*place*/, RegressionTree tree) { trees_.push_back(std::move(tree)); });
}

std::vector<std::vector<double>> RandomForest::tryAll(std::span<const Plan> plans,
                                                      const RandomStream& random,
                                                      const Samples& samples,
                                                      const FeatureRows& rows,
                                                      const Monitor& monitor) {
    std::vector means(plans.size(), std::vector<double>(rows.size()));
    for (std::size_t first = 0, last = 0; first < plans.size(); first = last) {
        Plan whole = plans[first];
        for (; last < plans.size() && plans[last].limits.leafWeight == whole.limits.leafWeight &&
               plans[last].limits.featureShare == whole.limits.featureShare;
             ++last) {
            whole.trees = std::max(whole.trees, plans[last].trees);
            whole.limits.depth = std::max(whole.limits.depth, plans[last].limits.depth);
        }
        std::vector<double> answers(rows.size());
        grow(whole, random, samples, monitor, [&](int place, const RegressionTree& tree) {
            int depth = 0;
            for (std::size_t i = first; i < last; ++i) {
                if (place >= plans[i].trees) continue;
                const bool known =
                    std::exchange(depth, plans[i].limits.depth) == plans[i].limits.depth;
                for (std::size_t row = 0; row < rows.size(); ++row) {
                    if (!known) answers[row] = tree.predict(rows.row(row), depth);
                    means[i][row] += answers[row] / plans[i].trees;
                }
            }
        });
    }
    return means;
}

std::vector<double> RandomForest::predict(const FeatureRows& rows) const {
    std::vector<double> means(rows.size());
    for (const RegressionTree& tree : trees_) {
        for (std::size_t row = 0; row < rows.size(); ++row)
            means[row] += tree.predict(rows.row(row)) / static_cast<double>(trees_.size());
    }
    return means;
}

// Each tree follows its vote.
SavedModel AdaBoost::save() const {
    SavedModel saved{kKind};
    for (std::size_t i = 0; i < trees_.size(); ++i) {
        saved.numbers.push_back(votes_[i]);
        trees_[i].appendTo(saved.numbers);
    }
    return saved;
}

AdaBoost::AdaBoost(const SavedModel& saved) {
    saved.require(!saved.numbers.empty());
    for (std::span numbers = saved.numbers; !numbers.empty();) {
        votes_.push_back(numbers.front());
        numbers = numbers.subspan(1);
        trees_.emplace_back(numbers);
    }
}

void AdaBoost::fit(const Samples& samples, const Monitor& monitor) {
    constexpr std::size_t kTrees = 50;
    const RegressionTree::Nursery nursery(samples);
    std::vector<double> chances(samples.size(), 1);
    trees_.clear();
    votes_.clear();
    while (trees_.size() < kTrees) {
        monitor.throwIfCancelled();
        RegressionTree tree(nursery, bootstrap(chances, random_), {.depth = 3}, random_);
        std::vector<double> losses;
        for (std::size_t row = 0; row < samples.size(); ++row)
            losses.push_back(
                std::abs(tree.predict(samples.features.row(row)) - samples.targets[row]));
        const double worst = std::ranges::max(losses) + 1e-300;
        const double total = std::reduce(chances.begin(), chances.end());
        const double loss =
            std::transform_reduce(chances.begin(), chances.end(), losses.begin(), 0.0) / worst /
            total;
        const bool useful = loss > 0 && loss < 0.5;
        if (loss >= 0.5 && !trees_.empty()) return;
        const double odds = loss / (1 - loss);
        trees_.push_back(std::move(tree));
        votes_.push_back(useful ? -std::log(odds) : 1);
        if (!useful) return;
        for (std::size_t row = 0; row < samples.size(); ++row)
            chances[row] *= std::pow(odds, 1 - losses[row] / worst) / total;
    }
}

std::vector<double> AdaBoost::predict(const FeatureRows& rows) const {
    const double half = std::reduce(votes_.begin(), votes_.end()) / 2;
    std::vector<double> medians;
    std::vector<std::pair<double, double>> answers(trees_.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t i = 0; i < trees_.size(); ++i)
            answers[i] = {trees_[i].predict(rows.row(row)), votes_[i]};
        std::ranges::sort(answers);
        std::size_t median = 0;
        for (double below = answers.front().second; below < half && median + 1 < answers.size();)
            below += answers[++median].second;
        medians.push_back(answers[median].first);
    }
    return medians;
}

}  // namespace digestwin
