#include "core/conventions.h"

#include "core/error.h"

namespace digestwin {
namespace {

void requireOrder(const ParameterSet& parameters, const char* lower, const char* upper) {
    if (parameters[lower] <= parameters[upper]) return;
    throw InputError("{} ({}) is above {} ({}). Keep it at or below.", lower, parameters[lower],
                     upper, parameters[upper]);
}

}  // namespace

StabilityLimits::StabilityLimits(const ParameterSet& parameters)
    : warning(parameters["vfa_alk_warning"]),
      critical(parameters["vfa_alk_critical"]),
      yieldDrop(parameters["yield_drop"]) {
    requireOrder(parameters, "vfa_alk_warning", "vfa_alk_critical");
}

ChemistryLimits::ChemistryLimits(const ParameterSet& parameters)
    : phWarning(parameters["ph_warning"]),
      phCritical(parameters["ph_critical"]),
      phHigh(parameters["ph_high"]),
      ammoniaWarning(parameters["nh3_warning"]),
      ammoniaCritical(parameters["nh3_critical"]) {
    requireOrder(parameters, "ph_critical", "ph_warning");
    requireOrder(parameters, "nh3_warning", "nh3_critical");
}

const ParameterTable& chemistryParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "ph_warning", .symbol = "pH low", .group = "Thresholds",
         .standard = 6.8, .minimum = 5, .maximum = 7.5,
         .help = "pH below which a tank is in Warning", .source = "assumed", .fixedForRun = true},
        {.key = "ph_critical", .symbol = "pH sour", .group = "Thresholds",
         .standard = 6.5, .minimum = 5, .maximum = 7.5,
         .help = "pH below which a tank is Critical", .source = "assumed", .fixedForRun = true},
        {.key = "ph_high", .symbol = "pH high", .group = "Thresholds",
         .standard = 8.3, .minimum = 7.5, .maximum = 10,
         .help = "pH above which a tank is in Warning", .source = "assumed", .fixedForRun = true},
        {.key = "nh3_warning", .symbol = "NH_3 high", .unit = "mg/L", .group = "Thresholds",
         .standard = 100, .minimum = 10, .maximum = 3000, .scale = Scale::Log,
         .help = "Free ammonia, as N, above which a tank is in Warning",
         .source = "assumed: biomass that has not adapted", .fixedForRun = true},
        {.key = "nh3_critical", .symbol = "NH_3 toxic", .unit = "mg/L", .group = "Thresholds",
         .standard = 600, .minimum = 10, .maximum = 3000, .scale = Scale::Log,
         .help = "Free ammonia above which it is Critical", .source = "assumed",
         .fixedForRun = true},
    };
    // clang-format on
    return kTable;
}

const ParameterTable& stabilityParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "vfa_alk_warning", .symbol = "Warning", .group = "Thresholds",
         .standard = 0.3, .minimum = 0.01, .maximum = 2,
         .help = "VFA/ALK from which a tank is in Warning", .source = "common practice",
         .fixedForRun = true},
        {.key = "vfa_alk_critical", .symbol = "Critical", .group = "Thresholds",
         .standard = 0.5, .minimum = 0.01, .maximum = 2,
         .help = "VFA/ALK above which a tank is Critical", .source = "common practice",
         .fixedForRun = true},
        {.key = "yield_drop", .symbol = "Yield fall", .group = "Thresholds",
         .standard = 0.3, .minimum = 0.05, .maximum = 1,
         .help = "Share by which a week's gas per load may fall below that of the 60 days before",
         .source = "assumed", .fixedForRun = true},
    };
    // clang-format on
    return kTable;
}

}  // namespace digestwin
