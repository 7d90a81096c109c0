#pragma once

#include "audit/warning.h"
#include "core/figure.h"
#include "data/plant_log.h"

namespace digestwin {

/// The daily columns of a log that belong to one digester.
struct DigesterColumns {
    std::string vfa;
    std::string alkalinity;

    bool operator==(const DigesterColumns&) const = default;
};

/// Each reactor that has a column of VFA and one of alkalinity. Notes those in an unknown unit.
std::vector<DigesterColumns> proposeDigesters(const PlantLog& log, std::vector<std::string>& notes);

struct PlantAudit {
    Table ratios;                   ///< VFA/ALK, with a column for each digester.
    std::vector<Episode> episodes;  ///< In order of day.
    Figure figure;
};

/// A column for each digester. Converts the columns' units, and throws InputError if it cannot.
Table vfaOverAlkalinityOf(const PlantLog& log, const std::vector<DigesterColumns>& digesters,
                          std::vector<std::string>& notes);

PlantAudit auditRatios(Table ratios, const StabilityLimits& limits);

inline PlantAudit auditPlant(const PlantLog& log, const std::vector<DigesterColumns>& digesters,
                             const StabilityLimits& limits, std::vector<std::string>& notes) {
    return auditRatios(vfaOverAlkalinityOf(log, digesters, notes), limits);
}

}  // namespace digestwin
