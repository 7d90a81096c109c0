#pragma once

#include "arguments.h"
#include "process/scenario.h"

// Each command takes its arguments as they were typed, and returns the exit code.
namespace digestwin::cli {

/// The scenario of `simulate`, with its feed and every --set.
Scenario scenarioOf(const CommonArguments& common, const SimulateArguments& arguments);

int runSimulate(const CommonArguments& common, const SimulateArguments& arguments);
int runSynthesize(const CommonArguments& common, const SynthesizeArguments& arguments);
int runSurrogate(const CommonArguments& common, const SurrogateArguments& arguments);
int runForecast(const CommonArguments& common, const ForecastArguments& arguments);
int runRerun(const CommonArguments& common, const RerunArguments& arguments);

int runPredict(const CommonArguments& common, const PredictArguments& arguments);
int runGates(const CommonArguments& common, const GatesArguments& arguments);

int runSoftSensor(const CommonArguments& common, const SoftSensorArguments& arguments);
int runEstimate(const CommonArguments& common, const EstimateArguments& arguments);

int runPlan(const CommonArguments& common, const PlanArguments& arguments);

int runBmp(const CommonArguments& common, const BmpArguments& arguments);
int runFeedstocks(const CommonArguments& common, const FeedstocksArguments& arguments);

int runInspect(const CommonArguments& common, const InspectArguments& arguments);
int runDatasets(const CommonArguments& common, const DatasetsArguments& arguments);
int runTabPfn(const CommonArguments& common, const TabPfnArguments& arguments);
int runRuns(const CommonArguments& common, const RunsArguments& arguments);

}  // namespace digestwin::cli
