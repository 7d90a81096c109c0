#pragma once

#include <string>

#include "data/raw_table.h"
#include "process/scenario.h"

namespace digestwin {

/// Feeds the scenario from a file, and makes the run as long as the file. It must have every day
/// from day 1, and each quantity that is otherwise random, headed as in a saved run. It may also,
/// or instead, have the tanks' temperature.
void attachFeedFile(Scenario& scenario, const std::string& path, const ReadOptions& options = {});

/// With the feed file that it names, if any.
Scenario loadScenario(const std::string& path, const ReadOptions& options = {});

void saveScenario(const Scenario& scenario, const std::string& path);

}  // namespace digestwin
