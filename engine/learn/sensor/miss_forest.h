#pragma once

#include "learn/learners/forests.h"

namespace digestwin {

/// Fills in missing features (Stekhoven and Bühlmann 2012). Each starts as its training median, and
/// is then predicted from the others by a forest, round after round, until the changes stop
/// shrinking. A value that is present never changes, and a row is filled without regard to others.
class MissForest {
public:
    static constexpr const char* kKind = "miss-forest";

    /// Forests fill the first `filled` features. The others only help, and are left at their
    /// medians.
    MissForest(const FeatureRows& training, std::size_t filled, RandomStream random,
               const Monitor& monitor);
    explicit MissForest(const SavedModel& saved);

    [[nodiscard]] std::vector<double> fill(const FeatureRows& rows) const;
    [[nodiscard]] SavedModel save() const;

private:
    [[nodiscard]] std::vector<double> withMedians(const FeatureRows& rows) const;

    /// Predicts one feature in `current` wherever `rows` lacks it. Returns the squared change.
    double refill(std::size_t feature, const FeatureRows& rows, std::vector<double>& current) const;

    std::vector<double> medians_;
    std::vector<RandomForest> forests_;
};

}  // namespace digestwin
