#include "studies/sensor/sensor.h"

#include <algorithm>
#include <cmath>

#include "learn/forecast/conformal.h"
#include "learn/metrics.h"
#include "learn/sensor/anchored.h"
#include "learn/shapley.h"

namespace digestwin {
namespace {

/// Today's inputs and the last ones before them, without the lags.
SampleSet latestReadings(const SensorFrame& frame, const SensorFrame::Places& places) {
    SampleSet latest{.width = 2 * frame.inputs.size()};
    for (const std::size_t place : places)
        std::ranges::copy(frame.readings.features().row(place).first(latest.width),
                          std::back_inserter(latest.values));
    return latest;
}

}  // namespace

Training::Training(const SensorFrame& frame, const SensorFrame::Places& places, bool gapsAhead,
                   const RandomStream& random, const Monitor& monitor)
    : measured(frame.teaching(places)),
      imputer(std::make_shared<const MissForest>(latestReadings(frame, places).features(),
                                                 gapsAhead ? frame.inputs.size() : 0, random,
                                                 monitor)) {}

Sensor::Sensor(const SensorModel& model, const SensorFrame& frame, const Training& training,
               const RandomStream& random, const Monitor& monitor)
    : imputer_(model.readsHistory ? nullptr : training.imputer), regressor_(model.make(random)) {
    const SampleSet samples = samplesOf(frame, training.measured);
    regressor_->fit(samples, monitor);
    means_ = ZScores::of(samples.features()).means;
    for (const double target : samples.targets)
        meanSize_ += std::abs(target) / static_cast<double>(samples.targets.size());
    if (std::ranges::min(samples.targets) < 0) lowest_ = std::numeric_limits<double>::lowest();
}

// The parts are the regressor, the means of its features, and any imputer.
SavedModel Sensor::save() const {
    SavedModel saved{kKind, {meanSize_, lowest_}, {}, {regressor_->save(), {"means", means_}}};
    if (imputer_) saved.parts.push_back(imputer_->save());
    return saved;
}

Sensor::Sensor(const SavedModel& saved) {
    saved.require(saved.kind == kKind && saved.numbers.size() == 2 && saved.parts.size() >= 2);
    meanSize_ = saved.numbers[0];
    lowest_ = saved.numbers[1];
    regressor_ = loadRegressor(saved.parts[0]);
    means_ = saved.parts[1].numbers;
    if (saved.parts.size() > 2) imputer_ = std::make_shared<const MissForest>(saved.parts[2]);
}

SampleSet Sensor::samplesOf(const SensorFrame& frame, const SensorFrame::Places& places) const {
    if (readsHistory()) return Samples(frame.history).select(places);
    const std::size_t inputs = frame.inputs.size();
    const std::vector<double> filled = imputer_->fill(latestReadings(frame, places).features());
    SampleSet samples{.width = frame.readings.width - inputs, .targets = frame.targetsOf(places)};
    for (std::size_t i = 0; i < places.size(); ++i) {
        const auto today = std::span(filled).subspan(2 * inputs * i, inputs);
        const auto lags = frame.readings.features().row(places[i]).subspan(2 * inputs);
        samples.values.insert(samples.values.end(), today.begin(), today.end());
        for (std::size_t lag = 0; lag < lags.size(); ++lag)
            samples.values.push_back(std::isnan(lags[lag]) ? today[lag % inputs] : lags[lag]);
    }
    return samples;
}

std::vector<double> Sensor::predict(const FeatureRows& rows) const {
    std::vector<double> values = regressor_->predict(rows);
    for (double& value : values) value = std::max(value, lowest_);
    return values;
}

std::vector<double> Sensor::predict(const SensorFrame& frame,
                                    const SensorFrame::Places& places) const {
    return predict(samplesOf(frame, places).features());
}

std::vector<Sensor::Estimate> Sensor::estimate(const SensorFrame& frame,
                                               const SensorFrame::Places& places) const {
    const SampleSet samples = samplesOf(frame, places);
    const std::vector<double> ends = regressor_->quantiles(
        samples.features(), std::array{(1 - kIntervalLevel) / 2, (1 + kIntervalLevel) / 2});
    std::vector<Estimate> estimates;
    for (const double value : predict(samples.features())) {
        const std::size_t at = 2 * estimates.size();
        const double scale = ends.empty() ? std::abs(value) + meanSize_ : ends[at + 1] - ends[at];
        estimates.push_back({value, std::max(scale, 1e-12)});
    }
    return estimates;
}

Attributions Sensor::explain(const SensorFrame& frame, const SensorFrame::Places& places) const {
    const SampleSet samples = samplesOf(frame, places);
    const std::size_t inputs = frame.inputs.size();
    std::vector<std::size_t> playerOf(samples.width);
    for (std::size_t i = 0; i < samples.width; ++i)
        playerOf[i] = readsHistory() ? (i / History::kBlock + inputs) % (inputs + 1) : i % inputs;
    Attributions all;
    for (std::size_t row = 0; row < places.size(); ++row) {
        all.append(shapleyOfRow(samples.features().row(row), playerOf, means_,
                                [this](const FeatureRows& masked) { return predict(masked); }));
    }
    return all;
}

}  // namespace digestwin
