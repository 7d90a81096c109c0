#pragma once

#include "arguments.h"

// Ensembles, and the operating diagram.
namespace digestwin::cli {

struct EnsembleArguments {
    SimulateArguments simulation;
    bool sobol = false;
    bool sweep = false;
    std::vector<std::string> ranges;    ///< KEY=LOW:HIGH
    std::vector<std::string> settings;  ///< KEY=VALUE
    std::vector<std::string> outputs;
    std::optional<std::string> shard;
};

struct MergeArguments {
    std::vector<std::string> shards;
    Outputs outputs;
};

struct DiagramArguments {
    SimulateArguments simulation;
    std::vector<std::string> settings;  ///< KEY=VALUE
    std::optional<std::string> retention;
    std::optional<std::string> strength;
};

int runEnsemble(const CommonArguments& common, const EnsembleArguments& arguments);
int runMerge(const CommonArguments& common, const MergeArguments& arguments);
int runDiagram(const CommonArguments& common, const DiagramArguments& arguments);

}  // namespace digestwin::cli
