#pragma once

#include <span>
#include <vector>

namespace digestwin {

/// A view of feature rows that lie one after another. A value may be missing (NaN).
struct FeatureRows {
    std::span<const double> values;
    std::size_t width = 1;

    [[nodiscard]] std::size_t size() const { return values.size() / width; }

    [[nodiscard]] std::span<const double> row(std::size_t index) const {
        return values.subspan(index * width, width);
    }

    [[nodiscard]] std::vector<double> column(std::size_t feature) const;

    [[nodiscard]] FeatureRows slice(std::size_t from, std::size_t to) const {
        return {values.subspan(from * width, (to - from) * width), width};
    }
};

struct SampleSet;

/// A view of feature rows with their targets, in order of time. No target is missing.
struct Samples {
    FeatureRows features;
    std::span<const double> targets;
    std::span<const int> groups;  ///< Optional. Features from one source share a number.

    [[nodiscard]] std::size_t size() const { return targets.size(); }

    [[nodiscard]] Samples slice(std::size_t from, std::size_t to) const {
        return {features.slice(from, to), targets.subspan(from, to - from), groups};
    }

    [[nodiscard]] SampleSet select(std::span<const std::size_t> rows) const;

    /// Where the last tenth starts, which a learner keeps aside to decide when to stop.
    [[nodiscard]] std::size_t holdOutStart() const { return size() * 9 / 10; }
};

/// Samples that own their numbers.
struct SampleSet {
    std::vector<double> values;
    std::size_t width = 1;
    std::vector<double> targets;

    // As a string converts to its view.
    // NOLINTNEXTLINE(google-explicit-constructor)
    operator Samples() const { return {features(), targets}; }

    [[nodiscard]] FeatureRows features() const { return {values, width}; }
};

/// Up to `most` of the places from 0 to count - 1.
std::vector<std::size_t> evenlySpaced(std::size_t count, std::size_t most);

/// The mean and the deviation of each feature's values that are present.
struct ZScores {
    std::vector<double> means;
    std::vector<double> deviations;  ///< Zero for one that varies only by rounding.

    static ZScores of(const FeatureRows& rows);

    /// A missing value scores zero, and so does a feature that did not vary.
    std::vector<double> operator()(const FeatureRows& rows) const;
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
