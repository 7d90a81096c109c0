#pragma once

#include "learn/sensor/miss_forest.h"
#include "studies/sensor/models.h"

namespace digestwin {

/// What all models of a fold share: the rows that they learn from, and the filling of gaps, which
/// has seen no others.
struct Training {
    /// Unless `gapsAhead`, no forest is grown, and a gap would get its median.
    Training(const SensorFrame& frame, const SensorFrame::Places& places, bool gapsAhead,
             const RandomStream& random, const Monitor& monitor);

    SensorFrame::Places measured;  ///< In the order given, which decides the folds of tuning.
    std::shared_ptr<const MissForest> imputer;
};

/// A model, fitted with all of its preparation.
class Sensor {
public:
    static constexpr const char* kKind = "sensor";

    struct Estimate {
        double value = 0;
        double scale = 1;  ///< Its error is expected to be in proportion to this.
    };

    Sensor(const SensorModel& model, const SensorFrame& frame, const Training& training,
           const RandomStream& random, const Monitor& monitor);
    explicit Sensor(const SavedModel& saved);

    [[nodiscard]] std::vector<double> predict(const SensorFrame& frame,
                                              const SensorFrame::Places& places) const;

    /// The scale is the width of the model's own 90 % interval, or without one, grows with the
    /// value.
    [[nodiscard]] std::vector<Estimate> estimate(const SensorFrame& frame,
                                                 const SensorFrame::Places& places) const;

    /// Shapley values against the mean of the training rows. The players are the inputs, each with
    /// its lags, and then the laboratory's values if it reads them.
    [[nodiscard]] Attributions explain(const SensorFrame& frame,
                                       const SensorFrame::Places& places) const;

    [[nodiscard]] bool readsHistory() const { return imputer_ == nullptr; }
    [[nodiscard]] const Regressor& regressor() const { return *regressor_; }
    [[nodiscard]] SavedModel save() const;

private:
    [[nodiscard]] SampleSet samplesOf(const SensorFrame& frame,
                                      const SensorFrame::Places& places) const;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const;

    std::shared_ptr<const MissForest> imputer_;
    std::unique_ptr<Regressor> regressor_;
    std::vector<double> means_;
    double meanSize_ = 0;  ///< Of the training targets.
    double lowest_ = 0;    ///< Zero, unless one of them was negative.
};

}  // namespace digestwin
