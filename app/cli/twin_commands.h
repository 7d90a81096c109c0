#pragma once

#include "arguments.h"
#include "studies/plant_twin/twin_options.h"

namespace digestwin::cli {

/// Of the commands that drive the twin with a plant's log.
struct TwinArguments {
    LogArguments log;
    ScenarioArguments scenario;
    std::string reactor;
    std::vector<std::string> measured;
    std::vector<std::string> strengths;  ///< COLUMN=VALUE
    std::optional<std::string> methaneFraction;
    Flagged flagged = Flagged::Ask;
    Outputs outputs;
};

struct CalibrateArguments {
    TwinArguments twin;
    std::vector<std::string> fit;
    std::string testFrom;
    std::string save;
};

struct CatchUpArguments {
    TwinArguments twin;
    std::vector<std::string> whatIfs;
    bool follow = false;
};

int runReplay(const CommonArguments& common, const TwinArguments& arguments);
int runCalibrate(const CommonArguments& common, const CalibrateArguments& arguments);
int runCatchUp(const CommonArguments& common, const CatchUpArguments& arguments);

}  // namespace digestwin::cli
