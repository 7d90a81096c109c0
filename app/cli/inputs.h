#pragma once

#include "arguments.h"
#include "data/question.h"

namespace digestwin::cli {

/// Splits at the last "=", as a heading may have one of its own.
std::pair<std::string, std::string> splitAssignment(const std::string& text,
                                                    const Mapping& mapping);

/// `read`, but for what `given` says.
ReadOptions outranked(ReadOptions read, const ReadOptions& given);

/// Reads the log, and applies the arguments to its mapping.
Import beginImport(const LogArguments& arguments);

/// The library in that file, or the built-in one if the name is empty.
FeedstockLibrary libraryIn(const std::string& path);

/// The question's message, with the option that answers it.
std::string withRemedy(const Question& question);

/// So that bad input touches no output, every output is checked before the work starts. Empty
/// names are skipped.
void requireOutputs(const CommonArguments& common, std::vector<std::string> outputs,
                    const std::vector<std::string>& inputs);

/// Its scenario file, its feedstock library and its feed file, each empty if it has none.
std::vector<std::string> filesReadFor(const SimulateArguments& arguments, const Scenario& scenario);

}  // namespace digestwin::cli
