#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace digestwin {

enum class Dimension : std::uint8_t {
    Volume,
    Mass,
    Temperature,
    Pressure,
    Concentration,
    Molarity,
    Percent,
    Time,
    Loading
};

/// A unit that we can convert, to the one SI unit of its dimension: m3, t, °C, hPa, mg/L, mmol/L,
/// %, d or kg/m3/d. A volume or mass may be a rate, which converts to one a day.
struct Unit {
    Dimension dimension = Dimension::Volume;
    double scale = 1;
    double offset = 0;
    bool rate = false;
    bool normal = false;    ///< Of dry gas, and converts to 273.15 K and 1013.25 hPa.
    std::string substance;  ///< Folded, as "cod" in "mg COD/L" or "caco3" in "mg/L as CaCO3".

    [[nodiscard]] double toSi(double value) const { return value * scale + offset; }
    [[nodiscard]] std::string siName() const;
};

/// Reads SI and US units as people write them: "Nm³/h", "scfm", "1000 gal/day", "°F", "mM",
/// "g VS/L/d". A unit that is unknown or in doubt, as "ton", gives nothing.
std::optional<Unit> parseUnit(std::string_view text);

/// The share of a volume of gas that is left at normal conditions, dry.
double normalGasFactor(double celsius, double pressureHpa, bool saturated);

inline constexpr double kNormalPressureHpa = 1013.25;

}  // namespace digestwin
