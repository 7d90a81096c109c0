#pragma once

#include <optional>
#include <string>
#include <vector>

#include "studies/forecast/options.h"
#include "studies/sensor/options.h"

namespace digestwin::cli {

struct CommonArguments {
    bool json = false;
    std::optional<Seed> seed;
    std::string project;
    std::string manifest;
    std::vector<std::string> assignments;
};

/// How to read a log. Each outranks the mapping file, which outranks what is proposed.
struct LogArguments {
    std::string file;
    std::string mapping;
    ReadOptions read;
    Duplicates duplicates = Duplicates::Ask;
    EmptyDays emptyDays = EmptyDays::Ask;
    std::vector<std::string> roles;          ///< COLUMN=ROLE
    std::vector<std::string> runningTotals;  ///< COLUMN, or COLUMN=ROLLOVER
    std::vector<std::string> bases;          ///< COLUMN=BASIS
    std::vector<std::string> perEvent;
    std::vector<std::string> rates;
    std::string licence;
    std::string citation;
};

struct ScenarioArguments {
    std::string preset;
    std::string file;
    bool randomFeed = false;
};

/// The files that a study may write.
struct Outputs {
    std::string run;
    std::string predictions;
    std::string shap;
    std::vector<std::string> tables;  ///< NAME=FILE
};

struct SimulateArguments {
    ScenarioArguments scenario;
    std::string feed;
    std::string feedstock;
    std::string library;
    std::vector<std::string> description;  ///< KEY=VALUE
    ReadOptions read;
    std::optional<std::string> days;
    Outputs outputs;
};

struct SynthesizeArguments {
    SimulateArguments simulation;
    std::vector<std::string> settings;  ///< KEY=VALUE
};

struct SurrogateArguments {
    LogArguments log;
    ScenarioArguments scenario;
    std::string recipe = "auto";
    Outputs outputs;
};

struct ForecastArguments {
    LogArguments log;
    ForecastOptions options;
    std::optional<std::string> horizon;
    std::vector<std::string> vfa;
    std::vector<std::string> alkalinity;
    std::vector<std::string> yields;      ///< COLUMN=NL/g
    std::vector<std::string> assumedVs;   ///< COLUMN=PERCENT
    std::vector<std::string> feedstocks;  ///< COLUMN=NAME
    std::string library;
    std::string twin;
    bool namedOnly = false;
    Outputs outputs;
};

/// A run that a project keeps.
struct StoredRunArguments {
    std::string project;
    std::optional<int> run;
    std::string out;
};

struct PredictArguments {
    StoredRunArguments stored;
    std::string log;
    std::string plan;
    ReadOptions read;
};

struct SoftSensorArguments {
    LogArguments log;
    SensorOptions options;
    std::optional<std::string> labAge;
    Outputs outputs;
};

struct EstimateArguments {
    StoredRunArguments stored;
    std::string log;
    ReadOptions read;
    ReadoutOptions options;
    std::vector<std::string> readings;  ///< COLUMN=VALUE
};

struct PlanArguments {
    StoredRunArguments stored;
    std::string log;
    std::string problem;
    std::string demand;
    std::string saveProblem;
    ReadOptions read;
};

struct BmpArguments {
    std::string volumes;
    std::string bottles;
    std::string out;
    std::string library;
    ReadOptions read;
};

struct FeedstocksArguments {
    std::string library;
    std::string out;
};

struct GatesArguments {
    StoredRunArguments stored;
    int checkpoint = 1;
    std::string day;
};

struct RerunArguments {
    std::string file;
    std::optional<int> run;
    Outputs outputs;
};

struct InspectArguments {
    LogArguments log;
    std::string out;
    bool si = false;
    std::string saveMapping;
};

struct DatasetsArguments {
    std::string name;
    std::string copy;
};

struct TabPfnArguments {
    std::string action = "status";
    std::string subject;  ///< A version or a file.
    bool termsAccepted = false;
};

struct RunsArguments {
    std::string project;
    std::vector<int> compare;
};

}  // namespace digestwin::cli
