#pragma once

#include "core/monitor.h"
#include "process/scenario.h"

namespace digestwin {

/// The fault, and the noise and the laboratory of the log.
const ParameterTable& exerciseParameters();

struct Exercise {
    /// A synthetic log, for the students. Its feed and temperature are those that the operator
    /// intended, so that the fault shows only in the plant's response.
    std::string handout;

    /// For the lecturer: the answer, as the comments of a scenario file that replays the fault.
    std::string key;
};

/// `variant` draws the feed, the noise, and whatever the settings leave to chance. Throws
/// InputError if the fault does not fit the scenario, or would be lost in the noise.
Exercise exerciseOf(const Scenario& scenario, const ParameterSet& settings, Seed variant,
                    const Monitor& monitor = {});

}  // namespace digestwin
