#pragma once

#include "data/plant_log.h"

namespace digestwin {

/// Adds what follows from the measured columns, wherever all its parts exist: gas at normal
/// conditions, methane from biogas and its measured fraction, and each reactor's retention time and
/// loading rate. Each has "derived" in its name. The plant's gas is never shared out to reactors.
void addDerivedColumns(PlantLog& log, const Mapping& mapping);

}  // namespace digestwin
