#pragma once

#include "studies/findings.h"
#include "studies/plant_twin/log_record.h"
#include "studies/plant_twin/what_if.h"

namespace digestwin {

/// Adds to the decision of a catch-up all that speaks against its chances. What the laboratory has
/// already found comes before them. `now` is the branch without a change.
void addCautions(Findings& findings, const TwinOptions& options, const TiedTwin& twin,
                 const CaughtUp& today, std::span<const WhatIf> whatIfs, const Branch& now);

}  // namespace digestwin
