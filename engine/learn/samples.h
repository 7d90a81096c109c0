#pragma once

#include <span>
#include <vector>

namespace digestwin {

/// A view of feature rows that lie one after another. A value may be missing (NaN).
struct FeatureRows {
    std::span<const double> values;
    std::size_t width = 1;

    [[nodiscard]] std::size_t size() const { return values.size() / width; }

    [[nodiscard]] FeatureRows slice(std::size_t from, std::size_t to) const {
        return {values.subspan(from * width, (to - from) * width), width};
    }
};

/// A view of feature rows with their targets, in order of time. No target is missing.
struct Samples {
    FeatureRows features;
    std::span<const double> targets;
    std::span<const int> groups;  ///< Optional. Features from one source share a number.

    [[nodiscard]] std::size_t size() const { return targets.size(); }

    [[nodiscard]] Samples slice(std::size_t from, std::size_t to) const {
        return {features.slice(from, to), targets.subspan(from, to - from), groups};
    }

    /// Where the last tenth starts, which a learner keeps aside to decide when to stop.
    [[nodiscard]] std::size_t holdOutStart() const { return size() * 9 / 10; }
};

/// SHAP values: each row's base and values add up to its prediction.
struct Attributions {
    std::size_t width = 1;
    std::vector<double> bases;
    std::vector<double> values;

    void append(const Attributions& more) {
        width = more.width;
        bases.insert(bases.end(), more.bases.begin(), more.bases.end());
        values.insert(values.end(), more.values.begin(), more.values.end());
    }

    [[nodiscard]] std::span<const double> row(std::size_t index) const {
        return std::span(values).subspan(index * width, width);
    }
};

}  // namespace digestwin
