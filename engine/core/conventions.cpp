#include "core/conventions.h"

#include "core/error.h"

namespace digestwin {

StabilityLimits::StabilityLimits(const ParameterSet& parameters)
    : warning(parameters["vfa_alk_warning"]), critical(parameters["vfa_alk_critical"]) {
    if (warning > critical) {
        throw InputError(
            "vfa_alk_warning ({}) is above vfa_alk_critical ({}). Keep it at or below.", warning,
            critical);
    }
}

const ParameterTable& stabilityParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "vfa_alk_warning", .symbol = "Warning", .group = "VFA/ALK thresholds",
         .standard = 0.3, .minimum = 0.01, .maximum = 2,
         .help = "VFA/ALK from which a tank is in Warning", .source = "common practice",
         .fixedForRun = true},
        {.key = "vfa_alk_critical", .symbol = "Critical", .group = "VFA/ALK thresholds",
         .standard = 0.5, .minimum = 0.01, .maximum = 2,
         .help = "VFA/ALK above which a tank is Critical", .source = "common practice",
         .fixedForRun = true},
    };
    // clang-format on
    return kTable;
}

}  // namespace digestwin
