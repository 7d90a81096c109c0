#include "process/climate.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/error.h"

namespace digestwin {
namespace {

constexpr double kKwhPerM3Kelvin = 1.163;  ///< Of water.

/// Of a closed cylinder that is as tall as it is wide.
double surfaceM2(double volumeM3) {
    return 1.5 * std::numbers::pi * std::pow(4 * volumeM3 / std::numbers::pi, 2.0 / 3);
}

/// Rosso's cardinal curve.
double cardinal(double t, double least, double best, double most) {
    if (t <= least || t >= most) return 0;
    return (t - most) * (t - least) * (t - least) /
           ((best - least) *
            ((best - least) * (t - best) - (best - most) * (best + least - 2 * t)));
}

}  // namespace

const ParameterTable& climateParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "T_tank", .symbol = "T_tank", .unit = "°C", .group = "Temperature",
         .standard = 35, .minimum = 0, .maximum = 70,
         .help = "Mean temperature at which the heater holds the tanks"},
        {.key = "T_swing", .symbol = "Swing", .unit = "K", .group = "Temperature",
         .standard = 0, .minimum = 0, .maximum = 20,
         .help = "How far that is above its mean in summer, and below it in winter"},
        {.key = "T_design", .symbol = "T_design", .unit = "°C", .group = "Temperature",
         .standard = 35, .minimum = 10, .maximum = 65,
         .help = "Temperature at which the kinetic parameters hold", .fixedForRun = true},
        {.key = "T_response", .symbol = "Response", .group = "Temperature", .maximum = 2,
         .help = "How the rates follow the temperature: as exp(0.055 T), or a cardinal curve",
         .whole = true, .fixedForRun = true,
         .words = {"exponential", "mesophilic", "thermophilic"}},
        {.key = "heater", .symbol = "Heater", .group = "Temperature", .standard = 1,
         .help = "Without it, the tanks follow the feed and the air", .whole = true,
         .words = {"off", "on"}},
        {.key = "T_air", .symbol = "T_air", .unit = "°C", .group = "Heat and power",
         .standard = 10, .minimum = -20, .maximum = 40,
         .help = "Mean temperature of the air", .source = "assumed"},
        {.key = "T_air_swing", .symbol = "Air swing", .unit = "K", .group = "Heat and power",
         .standard = 10, .minimum = 0, .maximum = 25,
         .help = "How far the air is from its mean in summer and winter", .source = "assumed"},
        {.key = "T_feed", .symbol = "T_feed", .unit = "°C", .group = "Heat and power",
         .standard = 14, .minimum = 0, .maximum = 70,
         .help = "Mean temperature of the feed", .source = "assumed"},
        {.key = "T_feed_swing", .symbol = "Feed swing", .unit = "K", .group = "Heat and power",
         .standard = 6, .minimum = 0, .maximum = 20,
         .help = "How far the feed is from its mean in summer and winter", .source = "assumed"},
        {.key = "coldest_day", .symbol = "Coldest", .unit = "d", .group = "Heat and power",
         .standard = 20, .minimum = 0, .maximum = 365,
         .help = "Coldest day of the year, from 1 for 1 January", .fixedForRun = true},
        {.key = "first_day", .symbol = "Starts", .unit = "d", .group = "Heat and power",
         .standard = 1, .minimum = 1, .maximum = 365,
         .help = "Day of the year that the run's day 1 is. A feed file with dates sets it",
         .whole = true, .fixedForRun = true},
        {.key = "U_wall", .symbol = "U_wall", .unit = "W/m2/K", .group = "Heat and power",
         .standard = 0.6, .minimum = 0.1, .maximum = 10, .scale = Scale::Log,
         .help = "Heat lost through walls, roof and floor", .source = "assumed: insulated"},
        {.key = "chp_power", .symbol = "Power", .group = "Heat and power",
         .standard = 0.38, .minimum = 0, .maximum = 0.45,
         .help = "Share of the methane's energy that the CHP unit gives as electricity",
         .source = "assumed", .fixedForRun = true},
        {.key = "chp_heat", .symbol = "Heat", .group = "Heat and power",
         .standard = 0.45, .minimum = 0, .maximum = 0.55,
         .help = "Share that it gives as useful heat", .source = "assumed", .fixedForRun = true},
    };
    // clang-format on
    return kTable;
}

Climate::Climate(const ParameterSet& parameters)
    : setPoint_{parameters["T_tank"], parameters["T_swing"]},
      air_{parameters["T_air"], parameters["T_air_swing"]},
      feed_{parameters["T_feed"], parameters["T_feed_swing"]},
      coldestDay_(parameters["coldest_day"] + 1 - parameters["first_day"]),
      heated_(parameters.whole("heater") == 1),
      volumeM3_(parameters["volume"]),
      wallM3PerDay_(parameters["U_wall"] * parameters["tanks"] *
                    surfaceM2(volumeM3_ / parameters["tanks"]) * 24 / 1000 / kKwhPerM3Kelvin),
      curve_(parameters.whole("T_response")),
      atDesign_(curve(parameters["T_design"])) {
    if (atDesign_ < 0.1) {
        throw InputError(
            "Hardly anything grows at a T_design of {} °C by the {} curve. Change one of them.",
            parameters["T_design"], parameters.describe("T_response").words[curve_]);
    }
}

double Climate::Annual::on(double daysAfterColdest) const {
    if (swing == 0) return mean;
    return mean - swing * std::cos(2 * std::numbers::pi * daysAfterColdest / kDaysPerYear);
}

double Climate::curve(double celsius) const {
    if (curve_ == 0) return std::exp(0.055 * (celsius - 35));
    return curve_ == 1 ? cardinal(celsius, 15, 36, 45) : cardinal(celsius, 30, 55, 60);
}

double Climate::unheated(double day, double flowM3PerDay) const {
    return std::lerp(air_.on(day - coldestDay_), feed_.on(day - coldestDay_),
                     flowM3PerDay / (flowM3PerDay + wallM3PerDay_));
}

double Climate::settled(double daysAfterColdest, double flowM3PerDay) const {
    const double day = coldestDay_ + daysAfterColdest;
    return std::max(0.0, heated_ ? setPoint(day) : unheated(day, flowM3PerDay));
}

double Climate::later(double celsius, double target, double flowM3PerDay, double days) const {
    constexpr double kReheatPerDay = 0.5;
    const double rate = heated_ ? kReheatPerDay : (flowM3PerDay + wallM3PerDay_) / volumeM3_;
    return std::lerp(target, celsius, std::exp(-rate * days));
}

double Climate::feedHeat(double celsius, double day, double flowM3PerDay) const {
    return kKwhPerM3Kelvin * flowM3PerDay * (celsius - feed_.on(day - coldestDay_));
}

double Climate::wallHeat(double celsius, double day) const {
    return kKwhPerM3Kelvin * wallM3PerDay_ * (celsius - air_.on(day - coldestDay_));
}

double Climate::kwhPerKelvin() const {
    return kKwhPerM3Kelvin * volumeM3_;
}

}  // namespace digestwin
