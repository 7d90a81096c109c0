#pragma once

#include "core/figure.h"
#include "core/sheet.h"
#include "studies/simulation.h"

namespace digestwin {

/// A row for each month of the calendar, with its mean day in kWh. Its finding says whether the gas
/// covers the heating. A start-up is left out if a year follows it.
Sheet energyOf(const SimulationResult& result);

/// The heat that the CHP unit gives, beside what the plant needs.
Figure energyFigure(const Sheet& energy);

}  // namespace digestwin
