#pragma once

#include <span>
#include <vector>

#include "process/scenario.h"
#include "process/season.h"

namespace digestwin {

/// The days between two events, over which the parameters hold still.
struct Epoch {
    int from = 0;  ///< It covers the rows `from` + 1 to `to`.
    int to = 0;
    ParameterSet parameters;
    double tankVolumeM3 = 0;
    double seasonAmplitude = 0;
    double seasonRadiansPerDay = 0;
    double seasonPhase = 0;  ///< At `from`. It carries on, so a new period causes no jump.

    [[nodiscard]] double phaseAt(int time) const {
        return seasonPhase + seasonRadiansPerDay * (time - from);
    }

    [[nodiscard]] SeasonOfDay seasonOf(int day) const {
        return {seasonAmplitude, phaseAt(day - 1), seasonRadiansPerDay};
    }
};

/// All that a scenario imposes on the tanks, day by day.
class Forcing {
public:
    explicit Forcing(const Scenario& scenario);

    [[nodiscard]] const std::vector<Epoch>& epochs() const { return epochs_; }

    /// The values of one of the model's feed quantities, from day 1.
    [[nodiscard]] const std::vector<double>& feed(std::size_t quantity) const {
        return feeds_[quantity];
    }

    [[nodiscard]] double flowM3PerDay(int day) const { return feeds_.front()[day - 1]; }

    /// Writes the feed of `day` as the states of a tank upstream of the first.
    void fillFeedStates(int day, std::span<double> states) const;

private:
    const Model* model_;
    std::vector<Epoch> epochs_;
    std::vector<std::vector<double>> feeds_;
};

}  // namespace digestwin
