#include "learn/lag_features.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "core/table.h"

namespace digestwin {
namespace {

using Values = std::vector<double>;

Values shifted(Values values, int lag) {
    const std::size_t size = values.size();
    values.insert(values.begin(), lag, kMissing);
    values.resize(size);
    return values;
}

Values product(Values a, const Values& b) {
    std::ranges::transform(a, b, a.begin(), std::multiplies());
    return a;
}

void addLags(LagFeatures& features, std::string_view name, const Values& values,
             const std::vector<int>& lags) {
    for (const int lag : lags) {
        features.names.push_back(lagName(name, lag));
        features.columns.push_back(shifted(values, lag));
    }
}

/// The exponential mean up to yesterday. It holds its value over missing days.
void addFadingMean(LagFeatures& features, std::string_view name, Values values, int days) {
    const double weight = 1 - std::exp(-1.0 / days);
    double mean = kMissing;
    for (double& value : values) {
        if (!std::isnan(value)) mean = std::isnan(mean) ? value : std::lerp(mean, value, weight);
        value = mean;
    }
    features.names.push_back(fmt::format("{}, {}-day memory", name, days));
    features.columns.push_back(shifted(std::move(values), 1));
}

}  // namespace

std::string lagName(std::string_view series, int lag) {
    return lag == 0 ? fmt::format("{}(t)", series) : fmt::format("{}(t\u2212{})", series, lag);
}

LagFeatures baseFeatures(const SurrogateSeries& series) {
    const std::vector lags{1, 5, 10, 15, 20, 25, 30};
    LagFeatures features{.longestLag = lags.back()};
    addLags(features, "S1_in", series.substrate, {0});
    addLags(features, "Q_in", series.flow, {0});
    addLags(features, "S1_in", series.substrate, lags);
    addLags(features, "Q_in", series.flow, lags);
    return features;
}

LagFeatures lagFeatures(const SurrogateSeries& series) {
    const std::vector lags{1, 2, 3, 5, 10, 15, 20};
    const Values warmedSubstrate = product(series.tFactor, series.substrate);
    LagFeatures features{.longestLag = lags.back()};
    addLags(features, "S1_in", series.substrate, {0});
    addLags(features, "Q_in", series.flow, {0});
    addLags(features, "T_factor", series.tFactor, {0});
    addLags(features, "I_S1", warmedSubstrate, {0});
    addLags(features, "I_Q", product(series.tFactor, series.flow), {0});
    addLags(features, "S1_in", series.substrate, lags);
    addLags(features, "Q_in", series.flow, lags);
    addLags(features, "T_factor", series.tFactor, lags);
    addLags(features, "I_S1", warmedSubstrate, lags);
    addLags(features, "CH4", series.methane, lags);
    return features;
}

LagFeatures memoryFeatures(const SurrogateSeries& series) {
    const Values load = product(series.flow, series.substrate);
    // Twenty days let the means settle, and leave the same test days as lagFeatures does.
    LagFeatures features{.longestLag = 20};
    addLags(features, "Load", load, {0, 1, 2});
    addLags(features, "Q_in", series.flow, {0, 1, 2});
    addLags(features, "T_factor", series.tFactor, {0});
    addLags(features, "CH4", series.methane, {1, 2});
    for (const int days : {2, 5, 12}) {
        addFadingMean(features, "Load", load, days);
        addFadingMean(features, "Q_in", series.flow, days);
        addFadingMean(features, "CH4", series.methane, days);
    }
    return features;
}

}  // namespace digestwin
