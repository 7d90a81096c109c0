#pragma once

#include "audit/warning.h"
#include "core/figure.h"
#include "core/parameter.h"
#include "studies/input_file.h"

namespace digestwin {

/// What turns the column into mg/L of the usual substance, of which a mmol weighs `mgPerMmol`. One
/// without a unit is taken to be in mg/L.
std::optional<double> toMgPerL(const Column& column, double mgPerMmol);

/// The daily columns of a log that belong to one digester.
struct DigesterColumns {
    std::string vfa;
    std::string alkalinity;

    bool operator==(const DigesterColumns&) const = default;
};

/// Each reactor that has a column of VFA and one of alkalinity. Notes those in an unknown unit.
std::vector<DigesterColumns> proposeDigesters(const PlantLog& log, std::vector<std::string>& notes);

/// What the checks of a log look at, each with a column for each place.
struct Indicators {
    Table ratios;  ///< VFA/ALK
    Table ph;
    Table ammonia;  ///< Free, in mg/L as N.
    Table yields;   ///< In % of their baselines.

    /// With their names in a stored run.
    static constexpr std::array kParts{
        std::pair("vfa_alk", &Indicators::ratios), std::pair("ph", &Indicators::ph),
        std::pair("free_ammonia", &Indicators::ammonia), std::pair("yield", &Indicators::yields)};
};

struct PlantAudit : Indicators {
    std::vector<Episode> episodes;                          ///< In order of day.
    std::vector<std::pair<Episode::Kind, Figure>> figures;  ///< Of those that the log gives.

    [[nodiscard]] Calendar calendar() const {
        return !figures.empty() && figures.front().second.x.dates ? Calendar::Dates
                                                                  : Calendar::DayNumbers;
    }
};

/// A column for each digester. Converts the columns' units, and throws InputError if it cannot.
Table vfaOverAlkalinityOf(const PlantLog& log, const std::vector<DigesterColumns>& digesters,
                          std::vector<std::string>& notes);

/// `limits` has the keys of stabilityParameters() and of chemistryParameters().
PlantAudit auditIndicators(Indicators indicators, const ParameterSet& limits);

/// With the usual values.
ParameterSet warningLimits();

PlantAudit auditPlant(const InputFile& log, const std::vector<DigesterColumns>& digesters,
                      const ParameterSet& limits, std::vector<std::string>& notes);

/// The lines to draw on a plot of one of a Run's quantities.
std::vector<Guide> thresholdsOf(std::string_view quantityKey, const ParameterSet& limits);

}  // namespace digestwin
