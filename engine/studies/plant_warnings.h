#pragma once

#include "audit/warning.h"
#include "core/figure.h"
#include "core/table.h"

namespace digestwin {

/// The columns of a log that belong to one digester.
struct DigesterColumns {
    std::string vfa;
    std::string alkalinity;

    /// What the two headings start with, as "Dig1", or else the digester's number.
    [[nodiscard]] std::string name(std::size_t index) const;

    bool operator==(const DigesterColumns&) const = default;
};

/// Pairs the headings that name VFA with those that name alkalinity and are otherwise alike.
std::vector<DigesterColumns> proposeDigesters(const Table& table);

struct PlantAudit {
    std::vector<Episode> episodes;  ///< In order of day.
    Figure figure;                  ///< Each digester's VFA/ALK.
};

/// Units in the headings are converted.
PlantAudit auditPlant(const Table& table, const std::vector<DigesterColumns>& digesters,
                      const StabilityLimits& limits, std::vector<std::string>& notes);

}  // namespace digestwin
