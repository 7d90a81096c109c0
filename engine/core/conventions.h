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
inline constexpr double kCarbonMgPerMmol = 12.011;
inline constexpr double kNitrogenMgPerMmol = 14.007;
inline constexpr double kZeroCelsius = 273.15;

// The most methane from a gram.
inline constexpr double kCarbohydrateNlPerG = 0.415;
inline constexpr double kProteinNlPerG = 0.495;
inline constexpr double kFatNlPerG = 1.013;

/// The VFA/ALK ratios at which a tank leaves Stable, and becomes Critical.
struct StabilityLimits {
    /// Reads the keys of stabilityParameters(). Throws InputError if they are out of order.
    explicit StabilityLimits(const ParameterSet& parameters);

    double warning;
    double critical;
    double yieldDrop;  ///< The share by which the yield may fall below its baseline.
};

const ParameterTable& stabilityParameters();

struct ChemistryLimits {
    /// Reads the keys of chemistryParameters(). Throws InputError if they are out of order.
    explicit ChemistryLimits(const ParameterSet& parameters);

    double phWarning;
    double phCritical;
    double phHigh;
    double ammoniaWarning;  ///< mg/L of free ammonia, as N.
    double ammoniaCritical;
};

const ParameterTable& chemistryParameters();

}  // namespace digestwin
