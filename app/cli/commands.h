#pragma once

#include <optional>
#include <string>
#include <vector>

#include "studies/forecast_options.h"

// Each command takes its arguments as they were typed, and returns the exit code.
namespace digestwin::cli {

/// What every command takes.
struct CommonArguments {
    bool json = false;
    std::optional<Seed> seed;
    ReadOptions read;
    std::vector<std::string> assignments;
    std::string manifest;
};

struct ScenarioArguments {
    std::string preset;
    std::string file;
};

struct SimulateArguments {
    ScenarioArguments scenario;
    std::string feed;
    std::optional<std::string> days;
    std::string out;
};

/// What both kinds of training take.
struct TrainingArguments {
    std::string data;
    std::string licence;
    std::string citation;
    std::string predictions;
    std::string shap;
};

struct SurrogateArguments {
    TrainingArguments training;
    ScenarioArguments scenario;
    std::string recipe = "auto";
};

struct ForecastArguments {
    TrainingArguments training;
    ForecastOptions options;
    std::optional<std::string> horizon;
    std::vector<std::string> vfa;
    std::vector<std::string> alkalinity;
};

int runSimulate(const CommonArguments& common, const SimulateArguments& arguments);
int runSurrogate(const CommonArguments& common, const SurrogateArguments& arguments);
int runForecast(const CommonArguments& common, const ForecastArguments& arguments);

/// Prints the reference page of the parameters, as Markdown.
int runParameters();

}  // namespace digestwin::cli
