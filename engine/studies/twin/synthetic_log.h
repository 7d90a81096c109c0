#pragma once

#include "core/monitor.h"
#include "process/scenario.h"

namespace digestwin {

struct Run;

/// The reactors, the sensors' noise, the gaps and the laboratory.
const ParameterTable& syntheticLogParameters();

/// The date of a log's first row.
int firstLogDayOf(const Scenario& scenario);

/// A log such as a plant would keep of a scenario, from 2021, in CSV and labelled
/// synthetic. Each reactor has a random feed and kinetics of its own, but the first has the
/// scenario's. Throws InputError if a run stalls.
///
/// With `intended`, a run of as many days, the feed and the temperature are logged as in that.
std::string syntheticLogOf(const Scenario& scenario, const ParameterSet& settings,
                           const Monitor& monitor = {}, const Run* intended = nullptr);

}  // namespace digestwin
