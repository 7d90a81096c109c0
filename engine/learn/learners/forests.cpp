#include "learn/learners/forests.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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
    constexpr std::size_t kTrees = 30;
    const RegressionTree::Nursery nursery(samples);
    const std::vector<double> chances(samples.size(), 1);
    trees_.clear();
    while (trees_.size() < kTrees) {
        monitor.throwIfCancelled();
        trees_.emplace_back(nursery, bootstrap(chances, random_),
                            RegressionTree::Limits{.leafWeight = 3});
    }
}

std::vector<double> RandomForest::predict(const FeatureRows& rows) const {
    std::vector<double> means(rows.size());
    for (const RegressionTree& tree : trees_) {
        for (std::size_t row = 0; row < rows.size(); ++row)
            means[row] +=
                tree.predict(rows.slice(row, row + 1).values) / static_cast<double>(trees_.size());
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
        RegressionTree tree(nursery, bootstrap(chances, random_), {.depth = 3});
        std::vector<double> losses;
        for (std::size_t row = 0; row < samples.size(); ++row)
            losses.push_back(std::abs(tree.predict(samples.features.slice(row, row + 1).values) -
                                      samples.targets[row]));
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
            answers[i] = {trees_[i].predict(rows.slice(row, row + 1).values), votes_[i]};
        std::ranges::sort(answers);
        std::size_t median = 0;
        for (double below = answers.front().second; below < half && median + 1 < answers.size();)
            below += answers[++median].second;
        medians.push_back(answers[median].first);
    }
    return medians;
}

}  // namespace digestwin
