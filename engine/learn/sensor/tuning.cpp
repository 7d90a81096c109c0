#include "learn/sensor/tuning.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "learn/boosted_trees.h"
#include "learn/learners/forests.h"
#include "learn/learners/multilayer.h"
#include "learn/metrics.h"

namespace digestwin {
namespace {

using Shapes = std::vector<std::vector<int>>;

struct NetworkSetting {
    DenseNetwork shape;
    DenseTraining training;
};

Grid gridOf(const std::vector<NetworkSetting>& all, const RandomStream& random) {
    Grid grid{.make = [all, random](std::size_t i) {
        return std::make_unique<Multilayer>(all[i].shape, all[i].training, random);
    }};
    for (const auto& [shape, training] : all) {
        grid.settings.push_back(fmt::format("{} {} units, rate {}, decay {:.3g}, dropout {}",
                                            fmt::join(shape.hidden, " and "),
                                            shape.tanh ? "tanh" : "ReLU", training.learningRate,
                                            training.weightDecay, training.dropout));
    }
    return grid;
}

}  // namespace

void Tuned::fit(const Samples& samples, const Monitor& monitor) {
    constexpr std::size_t kFolds = 3;
    std::vector<double> errors(grid_.settings.size());
    for (std::size_t fold = 0; fold < kFolds; ++fold) {
        const std::size_t from = samples.size() * fold / kFolds;
        const Samples held = samples.slice(from, samples.size() * (fold + 1) / kFolds);
        std::vector<std::size_t> others(samples.size() - held.size());
        for (std::size_t i = 0; i < others.size(); ++i) others[i] = i < from ? i : i + held.size();
        const SampleSet training = samples.select(others);

        Grid::Predictions predictions;
        if (grid_.tryAll) predictions = grid_.tryAll(training, held.features, monitor);
        for (std::size_t setting = 0; setting < errors.size(); ++setting) {
            if (!grid_.tryAll) {
                const auto learner = grid_.make(setting);
                learner->fit(training, monitor);
                predictions.push_back(learner->predict(held.features));
            }
            const double rmse = score(held.targets, predictions[setting]).rmse;
            errors[setting] += std::isnan(rmse) ? INFINITY : rmse * rmse;
        }
    }
    chosen_ = std::ranges::min_element(errors) - errors.begin();
    best_ = grid_.make(chosen_);
    best_->fit(samples, monitor);
}

Grid forestGrid(const RandomStream& random) {
    std::vector<RandomForest::Plan> plans;
    Grid grid;
    for (const double leaf : {1, 2, 4}) {
        for (const double share : {RegressionTree::Limits::kRootOfFeatures, 0.8}) {
            for (const int depth : {RegressionTree::Limits::kAnyDepth, 10, 20}) {
                for (const int trees : {300, 600}) {
                    plans.push_back({trees, {depth, leaf, share}});
                    grid.settings.push_back(
                        fmt::format("{} trees, {}, leaves of {}, {} of the features", trees,
                                    depth > 20 ? "any depth" : fmt::format("depth {}", depth), leaf,
                                    share > 0 ? fmt::to_string(share) : "the root"));
                }
            }
        }
    }
    grid.make = [=](std::size_t i) { return std::make_unique<RandomForest>(random, plans[i]); };
    grid.tryAll = std::bind_front(&RandomForest::tryAll, plans, random);
    return grid;
}

Grid boostingGrid(const RandomStream& random) {
    constexpr int kBins = 64;  // XGBoost's own 256 take twice as long.
    std::vector<BoostedTrees::Plan> plans;
    Grid grid;
    for (const int depth : {3, 5, 7}) {
        for (const double rate : {0.01, 0.05, 0.1}) {
            for (const auto& [rows, features] :
                 {std::pair(0.8, 0.8), {0.8, 1.0}, {1.0, 0.8}, {1.0, 1.0}}) {
                for (const int rounds : {200, 400}) {
                    plans.push_back({rounds, rate, depth, rows, features, kBins});
                    grid.settings.push_back(fmt::format(
                        "{} rounds, depth {}, rate {}, {} of the rows, {} of the features", rounds,
                        depth, rate, rows, features));
                }
            }
        }
    }
    grid.make = [=](std::size_t i) { return std::make_unique<BoostedTrees>(plans[i], random); };
    grid.tryAll = std::bind_front(&BoostedTrees::tryAll, plans, random);
    return grid;
}

Grid torchMlpGrid(const RandomStream& random) {
    std::vector<NetworkSetting> all;
    for (const auto& hidden : Shapes{{64}, {128}, {128, 64}}) {
        for (const double rate : {1e-3, 5e-4}) {
            for (const double decay : {0.0, 1e-4}) {
                for (const double dropout : {0.0, 0.1})
                    all.push_back(
                        {{hidden},
                         {.learningRate = rate, .weightDecay = decay, .dropout = dropout}});
            }
        }
    }
    return gridOf(all, random);
}

Grid realMlpGrid(const RandomStream& random) {
    std::vector<NetworkSetting> all;
    for (const auto& hidden : Shapes{{64}, {128}, {128, 64}}) {
        for (const double penalty : {1e-4, 1e-3, 1e-2}) {
            // scikit-learn divides its penalty by the batch, and halves the squared error.
            const double decay = 2 * penalty / DenseTraining().batch;
            for (const double rate : {1e-4, 1e-3}) {
                for (const bool tanh : {false, true})
                    all.push_back({{hidden, tanh}, {.learningRate = rate, .weightDecay = decay}});
            }
        }
    }
    return gridOf(all, random);
}

Grid fastAiGrid(const RandomStream& random) {
    std::vector<NetworkSetting> all;
    for (const auto& hidden : Shapes{{64}, {128, 64}, {200, 100}}) {
        for (const double rate : {3e-3, 1e-2}) {
            for (const double dropout : {0.0, 0.1}) {
                all.push_back({{hidden},
                               {.epochs = 30,
                                .batch = 64,
                                .learningRate = rate,
                                .weightDecay = 0.01,
                                .dropout = dropout,
                                .batchNorm = true,
                                .oneCycle = true}});
            }
        }
    }
    return gridOf(all, random);
}

}  // namespace digestwin
