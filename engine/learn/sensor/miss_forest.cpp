#include "learn/sensor/miss_forest.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "learn/metrics.h"

namespace digestwin {
namespace {

constexpr int kMostRounds = 4;
constexpr std::size_t kMostRows = 2000;

/// With that feature blanked, so that no tree can split on it.
void appendWithout(std::size_t feature, std::span<const double> row, std::vector<double>& values) {
    values.insert(values.end(), row.begin(), row.end());
    values[values.size() - row.size() + feature] = 0;
}

}  // namespace

MissForest::MissForest(const FeatureRows& training, std::size_t filled, RandomStream random,
                       const Monitor& monitor) {
    std::vector<double> few;
    for (const std::size_t row : evenlySpaced(training.size(), kMostRows))
        std::ranges::copy(training.row(row), std::back_inserter(few));
    const FeatureRows rows{few, training.width};
    for (std::size_t feature = 0; feature < rows.width; ++feature) {
        const double median = quantileOf(training.column(feature), 0.5);
        medians_.push_back(std::isnan(median) ? 0 : median);
    }
    const ZScores scores = ZScores::of(rows);
    std::vector<double> current = withMedians(rows);
    double before = INFINITY;
    for (int round = 0; round < kMostRounds; ++round) {
        forests_.clear();
        double change = 0;
        for (std::size_t feature = 0; feature < filled; ++feature) {
            SampleSet known{.width = rows.width};
            for (std::size_t row = 0; row < rows.size(); ++row) {
                if (std::isnan(rows.row(row)[feature])) continue;
                appendWithout(feature, FeatureRows{current, rows.width}.row(row), known.values);
                known.targets.push_back(rows.row(row)[feature]);
            }
            if (known.targets.empty()) known = {medians_, rows.width, {medians_[feature]}};
            forests_
                .emplace_back(RandomStream(random.librarySeed(), kKind),
                              RandomForest::Plan{20, {.leafWeight = 5}})
                .fit(known, monitor);
            const double moved = refill(feature, rows, current);
            if (scores.deviations[feature] > 0)
                change += moved / std::pow(scores.deviations[feature], 2);
        }
        if (change == 0 || change >= before) break;
        before = change;
    }
}

MissForest::MissForest(const SavedModel& saved) : medians_(saved.numbers) {
    saved.require(saved.kind == kKind && saved.parts.size() <= medians_.size());
    for (const SavedModel& forest : saved.parts) forests_.emplace_back(forest);
}

SavedModel MissForest::save() const {
    SavedModel saved{kKind, medians_};
    for (const RandomForest& forest : forests_) saved.parts.push_back(forest.save());
    return saved;
}

std::vector<double> MissForest::fill(const FeatureRows& rows) const {
    std::vector<double> current = withMedians(rows);
    for (int round = 0; round < kMostRounds; ++round) {
        for (std::size_t feature = 0; feature < forests_.size(); ++feature)
            refill(feature, rows, current);
    }
    return current;
}

std::vector<double> MissForest::withMedians(const FeatureRows& rows) const {
    if (rows.width != medians_.size()) refuseModel(kKind);
    std::vector<double> values(rows.values.begin(), rows.values.end());
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::isnan(values[i])) values[i] = medians_[i % rows.width];
    }
    return values;
}

double MissForest::refill(std::size_t feature, const FeatureRows& rows,
                          std::vector<double>& current) const {
    std::vector<std::size_t> places;
    std::vector<double> asked;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (!std::isnan(rows.row(row)[feature])) continue;
        places.push_back(row * rows.width + feature);
        appendWithout(feature, FeatureRows{current, rows.width}.row(row), asked);
    }
    const std::vector<double> answers = forests_[feature].predict({asked, rows.width});
    double change = 0;
    for (std::size_t i = 0; i < places.size(); ++i)
        change += std::pow(answers[i] - std::exchange(current[places[i]], answers[i]), 2);
    return change;
}

}  // namespace digestwin
