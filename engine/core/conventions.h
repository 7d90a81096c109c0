#pragma once

#include "core/parameter.h"

// The constants and limits of the field, which simulated and measured data share.
namespace digestwin {

inline constexpr double kLitresPerM3 = 1000;
inline constexpr double kNormalLitresPerMmol = 22.414e-3;  ///< Dry, 273.15 K, 1013.25 hPa.
inline constexpr double kCodGPerMmol = 0.064;              ///< Of methane, and of acetic acid.
inline constexpr double kCodGPerGBiomass = 1.42;
inline constexpr double kMethaneNlPerGCod = kNormalLitresPerMmol / kCodGPerMmol;  ///< 0.350.
inline constexpr double kAceticAcidMgPerMmol = 60;
inline constexpr double kCaco3MgPerMmolAlkalinity = 50;

/// The VFA/ALK ratios at which a tank leaves Stable, and becomes Critical.
struct StabilityLimits {
    /// Reads the keys of stabilityParameters(). Throws InputError if they are out of order.
    explicit StabilityLimits(const ParameterSet& parameters);

    double warning;
    double critical;
};

const ParameterTable& stabilityParameters();

}  // namespace digestwin
