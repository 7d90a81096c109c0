#include "learn/samples.h"

#include <algorithm>
#include <cmath>

#include "learn/metrics.h"
#include "learn/saved_model.h"

namespace digestwin {

std::vector<double> FeatureRows::column(std::size_t feature) const {
    std::vector<double> all;
    for (std::size_t i = feature; i < values.size(); i += width) all.push_back(values[i]);
    return all;
}

SampleSet Samples::select(std::span<const std::size_t> rows) const {
    SampleSet chosen{.width = features.width};
    for (const std::size_t row : rows) {
        std::ranges::copy(features.row(row), std::back_inserter(chosen.values));
        chosen.targets.push_back(targets[row]);
    }
    return chosen;
}

std::vector<std::size_t> evenlySpaced(std::size_t count, std::size_t most) {
    std::vector<std::size_t> places(std::min(count, most));
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = i * count / places.size();
    return places;
}

ZScores ZScores::of(const FeatureRows& rows) {
    ZScores scores;
    for (std::size_t feature = 0; feature < rows.width; ++feature) {
        std::vector<double> values = rows.column(feature);
        std::erase_if(values, [](double value) { return std::isnan(value); });
        const double mean = scores.means.emplace_back(meanOf(values));
        const double deviation = deviationOf(values);
        scores.deviations.push_back(deviation > 1e-9 * std::abs(mean) ? deviation : 0);
    }
    return scores;
}

std::vector<double> ZScores::operator()(const FeatureRows& rows) const {
    if (rows.width != means.size()) refuseModel("scaled");
    std::vector<double> scores;
    for (std::size_t i = 0; i < rows.values.size(); ++i) {
        const double z = (rows.values[i] - means[i % rows.width]) / deviations[i % rows.width];
        scores.push_back(std::isfinite(z) ? z : 0);
    }
    return scores;
}

}  // namespace digestwin
