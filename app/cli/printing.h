#pragma once

#include "studies/simulation.h"
#include "studies/training_result.h"

namespace digestwin::cli {

std::string summaryOf(const SimulationResult& result);
std::string summaryOf(const TrainingResult& result);

/// docs/parameters.md.
std::string parameterReference();

/// To standard error.
void printNotes(const std::vector<std::string>& notes);

/// Writes a line to standard error every few seconds, so quick work stays silent.
Monitor progressPrinter();

}  // namespace digestwin::cli
