#pragma once

#include "core/monitor.h"
#include "process/scenario.h"

namespace digestwin {

/// The reactors, the sensors' noise, the gaps and the laboratory.
const ParameterTable& syntheticLogParameters();

/// A log such as a plant would keep of a scenario, from 2021, in CSV and labelled
/// synthetic. Each reactor has a random feed and kinetics of its own, but the first has the
/// scenario's. Throws InputError if a run stalls.
std::string syntheticLogOf(const Scenario& scenario, const ParameterSet& settings,
                           const Monitor& monitor = {});

}  // namespace digestwin
