#pragma once

#include "learn/forecast/conformal.h"
#include "learn/metrics.h"
#include "studies/sensor/protocols.h"
#include "studies/sensor/sensor.h"

namespace digestwin {

/// What a model gave on the held-out rows of some folds, fold after fold.
struct Trial {
    struct Part {
        SensorFrame::Places places;
        std::vector<Sensor::Estimate> estimates;
        std::string setting;  ///< That tuning chose.
        SensorFrame::Places explained;
        Attributions attributions;
    };

    std::vector<Part> parts;

    /// Calls visit(place, estimate) for each row, which may have no target.
    void forEach(const std::function<void(std::size_t, const Sensor::Estimate&)>& visit) const;

    /// Over the rows that have a target: first of all folds together, and then of each.
    [[nodiscard]] std::vector<Metrics> scores(const SensorFrame& frame) const;

    /// Without its worst twentieth, so that a mistyped value decides nothing.
    [[nodiscard]] double trimmedRmse(const SensorFrame& frame) const;
};

/// Every model under every protocol, and the sensor that comes of it.
struct Benchmark {
    Benchmark(const SensorOptions& options, const SensorFrame& frame, const Monitor& monitor);

    SensorSplits splits;
    Lineup lineup;

    // By the place of a model in the lineup. Only those that could be chosen are validated.
    std::vector<Trial> validation;
    std::array<std::vector<Trial>, kWords<Protocol>.size()> tests;
    std::size_t chosen = 0;

    struct LearningPoint {
        std::size_t rows = 0;
        double trainingRmse = 0;
        double testRmse = 0;
    };

    /// Of the chosen model on the last fold of the options' protocol.
    std::vector<LearningPoint> learningCurve;

    /// By place in the frame, for the test in time: from errors that were known a lab age before.
    std::vector<double> halfWidths;

    std::unique_ptr<const Sensor> sensor;  ///< The chosen model, fitted to all rows,
    ConformalBand band;                    ///< and its errors over their scales.

    [[nodiscard]] const std::vector<Trial>& under(Protocol protocol) const {
        return tests.at(static_cast<std::size_t>(protocol));
    }
};

}  // namespace digestwin
