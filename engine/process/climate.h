#pragma once

#include "core/parameter.h"

namespace digestwin {

inline constexpr int kDaysPerYear = 365;

/// The temperatures, their effect on growth, and the plant's heat and power.
const ParameterTable& climateParameters();

/// A plant's temperatures, in °C. All its tanks have the same one. Days are those of the run.
class Climate {
public:
    explicit Climate(const ParameterSet& parameters);

    [[nodiscard]] bool heated() const { return heated_; }
    [[nodiscard]] double setPoint(double day) const { return setPoint_.on(day - coldestDay_); }

    /// The pace of the reactions, which is 1 at the design temperature.
    [[nodiscard]] double response(double celsius) const { return curve(celsius) / atDesign_; }

    /// Where an unheated plant would settle in that day's weather.
    [[nodiscard]] double unheated(double day, double flowM3PerDay) const;

    /// Where the plant would settle so long after the coldest day, with its heater as it is.
    [[nodiscard]] double settled(double daysAfterColdest, double flowM3PerDay) const;

    /// The temperature `days` later. With the heater on, the distance from the set point fades.
    [[nodiscard]] double later(double celsius, double target, double flowM3PerDay,
                               double days) const;

    // In kWh a day, to hold a temperature.
    [[nodiscard]] double feedHeat(double celsius, double day, double flowM3PerDay) const;
    [[nodiscard]] double wallHeat(double celsius, double day) const;

    [[nodiscard]] double kwhPerKelvin() const;

private:
    struct Annual {
        double mean;
        double swing;

        [[nodiscard]] double on(double daysAfterColdest) const;
    };

    [[nodiscard]] double curve(double celsius) const;

    Annual setPoint_, air_, feed_;
    double coldestDay_;
    bool heated_;
    double volumeM3_;
    double wallM3PerDay_;  ///< The flow of water that would carry off as much as the walls.
    int curve_;
    double atDesign_;
};

}  // namespace digestwin
