#pragma once

#include <functional>
#include <memory>

#include "core/random.h"
#include "learn/regressor.h"

namespace digestwin {

/// Settings of one kind of learner.
struct Grid {
    using Predictions = std::vector<std::vector<double>>;

    std::vector<std::string> settings;  ///< In words.
    std::function<std::unique_ptr<Regressor>(std::size_t setting)> make;

    /// If given, a quicker way to what each setting predicts than to make and fit it.
    std::function<Predictions(const Samples&, const FeatureRows&, const Monitor&)> tryAll;
};

/// The setting of a grid with the least squared error over three folds, which are consecutive
/// blocks of the samples, fitted to them all. It is saved as that learner.
class Tuned final : public Regressor {
public:
    explicit Tuned(Grid grid) : grid_(std::move(grid)) {}

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override {
        return best_->predict(rows);
    }
    [[nodiscard]] SavedModel save() const override { return best_->save(); }

    [[nodiscard]] const std::string& chosen() const { return grid_.settings.at(chosen_); }

private:
    Grid grid_;
    std::size_t chosen_ = 0;
    std::unique_ptr<Regressor> best_;
};

// The grids of docs/soft-sensor.md.
Grid forestGrid(const RandomStream& random);
Grid boostingGrid(const RandomStream& random);
Grid torchMlpGrid(const RandomStream& random);
Grid realMlpGrid(const RandomStream& random);
Grid fastAiGrid(const RandomStream& random);

}  // namespace digestwin
