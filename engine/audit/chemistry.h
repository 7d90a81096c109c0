#pragma once

#include "audit/warning.h"
#include "core/conventions.h"

// A series has a value for each of `days`, which is missing where there was no sample. Ammonia is
// in mg/L as N.
namespace digestwin {

Severity severityOfPh(double ph, const ChemistryLimits& limits);
Severity severityOfAmmonia(double freeAmmonia, const ChemistryLimits& limits);

double freeAmmoniaOf(double totalAmmonia, double ph, double celsius);

std::vector<Episode> phEpisodes(const std::string& place, std::span<const int> days,
                                std::span<const double> ph, const ChemistryLimits& limits);
std::vector<Episode> ammoniaEpisodes(const std::string& place, std::span<const int> days,
                                     std::span<const double> freeAmmonia,
                                     const ChemistryLimits& limits);

}  // namespace digestwin
