#pragma once

#include "arguments.h"
#include "studies/project/rerun.h"

namespace digestwin::cli {

/// Checks the outputs, runs the study, and then writes, stores and prints its result. `inputs` are
/// the files that were read besides the request's own log and feed.
int runAndFinish(const CommonArguments& common, const StudyRequest& request, const Outputs& outputs,
                 std::vector<std::string> inputs);

}  // namespace digestwin::cli
