#include "learn/fold_ensemble.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/boosted_trees.h"
#include "learn/learners/feature_elimination.h"
#include "learn/learners/forests.h"
#include "learn/learners/nearest_neighbours.h"
#include "learn/learners/perceptron.h"
#include "learn/metrics.h"
#include "learn/ridge.h"

namespace digestwin {
namespace {

struct Learner {
    std::string name;
    std::shared_ptr<Regressor> regressor;
    double validationRmse = 0;
};

std::vector<Learner> learnersOf(RandomStream& random) {
    const auto stream = [&] { return RandomStream(random.librarySeed(), "learner"); };
    ParameterSet boosting(boostingParameters());
    boosting.set("rounds", 100);
    boosting.set("learning_rate", 0.1);
    boosting.set("patience", 10);
    std::vector<Learner> learners{
        {"uniform kNN", std::make_shared<NearestNeighbours>(NearestNeighbours::Weights::Uniform)},
        {"distance kNN", std::make_shared<NearestNeighbours>(NearestNeighbours::Weights::Distance)},
        {"RFE ridge", std::make_shared<FeatureElimination>(
                          [] { return std::make_unique<Ridge>(Ridge::Terms::Linear); })},
        {"AdaBoost", std::make_shared<AdaBoost>(stream())},
        {"RFE boosting", std::make_shared<FeatureElimination>([boosting, own = stream()] {
             return std::make_unique<BoostedTrees>(boosting, own, 1);
         })},
        {"random forest",
         std::make_shared<RandomForest>(stream(), RandomForest::Plan{30, {.leafWeight = 3}})}};
    const RandomStream last = stream();
    if (whyNoNeuralModule().empty())
        learners.push_back({"MLP", std::make_shared<Perceptron>(last)});
    return learners;
}

double rmseOf(std::span<const Learner> team, const Samples& samples) {
    std::vector<double> mean(samples.size());
    for (const Learner& learner : team) {
        std::ranges::transform(
            mean, learner.regressor->predict(samples.features), mean.begin(),
            [&](double sum, double own) { return sum + own / static_cast<double>(team.size()); });
    }
    return score(samples.targets, mean).rmse;
}

/// The best learner, or the best three if their mean is better.
std::vector<Learner> teamOf(const Samples& training, const Samples& validation,
                            RandomStream& random, const Monitor& monitor) {
    std::vector<Learner> learners = learnersOf(random);
    for (Learner& learner : learners) {
        monitor.throwIfCancelled();
        learner.regressor->fit(training, monitor.silent());
        learner.validationRmse = rmseOf({&learner, 1}, validation);
    }
    std::ranges::stable_sort(learners, {}, &Learner::validationRmse);
    learners.resize(3);
    if (rmseOf(learners, validation) >= learners.front().validationRmse) learners.resize(1);
    return learners;
}

}  // namespace

// The count of features, the means, the deviations, and a weight for each part.
SavedModel FoldEnsemble::save() const {
    SavedModel saved{kKind, {static_cast<double>(features_.means.size())}};
    for (const auto* numbers :
         {&features_.means, &target_.means, &features_.deviations, &target_.deviations, &weights_})
        std::ranges::copy(*numbers, std::back_inserter(saved.numbers));
    for (const auto& member : members_) saved.parts.push_back(member->save());
    return saved;
}

FoldEnsemble::FoldEnsemble(const SavedModel& saved) {
    const std::vector<double>& n = saved.numbers;
    saved.require(!n.empty() && n[0] >= 1 &&
                  3 + 2 * n[0] + static_cast<double>(saved.parts.size()) ==
                      static_cast<double>(n.size()));
    const auto count = static_cast<std::ptrdiff_t>(n[0]) + 1;
    features_ = {{n.begin() + 1, n.begin() + count},
                 {n.begin() + 1 + count, n.begin() + 2 * count}};
    target_ = {{n[count]}, {n[2 * count]}};
    weights_.assign(n.begin() + 1 + 2 * count, n.end());
    for (const SavedModel& part : saved.parts) members_.push_back(loadRegressor(part));
}

void FoldEnsemble::fit(const Samples& samples, std::span<const double> persistence,
                       const Monitor& monitor) {
    const std::size_t width = samples.features.width;
    features_ = ZScores::of(samples.features);
    target_ = ZScores::of({samples.targets});
    const double scale = target_.deviations.front();
    const std::vector<double> features = features_(samples.features);
    const std::vector<double> targets = target_({samples.targets});
    const Samples all{{features, width}, targets};

    const std::size_t folds = std::min<std::size_t>(folds_, all.size() / 3);
    const auto startOf = [&](std::size_t block) { return block * all.size() / folds; };
    for (std::size_t fold = 0; fold < folds && scale > 0; ++fold) {
        const std::size_t next = (fold + 1) % folds;
        std::vector<double> ownFeatures;
        std::vector<double> ownTargets;
        for (std::size_t block = 0; block < folds; ++block) {
            if (block == fold || block == next) continue;
            const Samples part = all.slice(startOf(block), startOf(block + 1));
            std::ranges::copy(part.features.values, std::back_inserter(ownFeatures));
            std::ranges::copy(part.targets, std::back_inserter(ownTargets));
        }
        const std::vector<Learner> team =
            teamOf({{ownFeatures, width}, ownTargets}, all.slice(startOf(fold), startOf(fold + 1)),
                   random_, monitor);

        const std::size_t from = startOf(next);
        const std::size_t count = startOf(next + 1) - from;
        Verdict& verdict = verdicts_.emplace_back(Verdict{
            {},
            scale * rmseOf(team, all.slice(from, from + count)),
            score(samples.targets.subspan(from, count), persistence.subspan(from, count)).rmse});
        for (const Learner& learner : team) {
            verdict.learners.push_back(learner.name);
            if (!verdict.kept()) continue;
            members_.push_back(learner.regressor);
            weights_.push_back(1 / static_cast<double>(team.size()));
        }
    }
    const double total = std::reduce(weights_.begin(), weights_.end());
    for (double& weight : weights_) weight /= total;
}

std::vector<double> FoldEnsemble::predict(const FeatureRows& rows) const {
    const std::vector<double> scores = features_(rows);
    std::vector<double> sum(rows.size(), target_.means.front());
    for (std::size_t i = 0; i < members_.size(); ++i) {
        std::ranges::transform(sum, members_[i]->predict({scores, rows.width}), sum.begin(),
                               [&](double before, double own) {
                                   return before + weights_[i] * target_.deviations.front() * own;
                               });
    }
    return sum;
}

}  // namespace digestwin
