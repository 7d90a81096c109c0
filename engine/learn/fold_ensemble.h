#pragma once

#include <memory>

#include "core/random.h"
#include "learn/regressor.h"

namespace digestwin {

/// Seven kinds of learner, tried on folds (Hansen and others 2020).
///
/// The samples are cut into blocks in order of time. Each fold validates on one block, tests on the
/// next, and trains on the rest. It keeps the better of its best learner and the mean of its best
/// three, unless that loses to persistence on its test block. The kept folds are averaged. Features
/// and targets are z-scored, and a missing feature counts as its mean.
class FoldEnsemble {
public:
    static constexpr const char* kKind = "fold-ensemble";

    struct Verdict {
        std::vector<std::string> learners;
        double rmse = 0;  ///< On the fold's test block.
        double persistenceRmse = 0;

        [[nodiscard]] bool kept() const { return rmse < persistenceRmse; }
    };

    /// Without the neural module, there is no perceptron among the learners.
    FoldEnsemble(int folds, const RandomStream& random) : folds_(folds), random_(random) {}
    explicit FoldEnsemble(const SavedModel& saved);

    /// `persistence` has that forecast of each sample's target.
    void fit(const Samples& samples, std::span<const double> persistence, const Monitor& monitor);

    /// Whether no fold was kept, so that it cannot predict.
    [[nodiscard]] bool empty() const { return members_.empty(); }

    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const;
    [[nodiscard]] const std::vector<Verdict>& verdicts() const { return verdicts_; }
    [[nodiscard]] SavedModel save() const;

private:
    int folds_ = 0;
    RandomStream random_{kDefaultSeed, kKind};
    ZScores features_;
    ZScores target_;
    std::vector<std::shared_ptr<const Regressor>> members_;
    std::vector<double> weights_;
    std::vector<Verdict> verdicts_;
};

}  // namespace digestwin
