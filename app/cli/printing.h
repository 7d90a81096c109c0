#pragma once

#include "studies/findings.h"
#include "studies/inspection.h"
#include "studies/simulation.h"
#include "studies/training_result.h"

namespace digestwin::cli {

using Rows = std::vector<std::vector<std::string>>;

std::string aligned(const Rows& rows);

std::string summaryOf(const Findings& findings);
std::string summaryOf(const Inspection& inspection);
std::string summaryOf(const SimulationResult& result);
std::string summaryOf(const Sheet& sheet);
std::string summaryOf(const TrainingResult& result);

/// docs/parameters.md.
std::string parameterReference();

/// To standard error.
void printNotes(const std::vector<std::string>& notes);

/// Writes a line to standard error every few seconds, so quick work stays silent.
Monitor progressPrinter();

}  // namespace digestwin::cli
