#pragma once

#include <functional>
#include <variant>

#include "process/scenario_file.h"
#include "studies/input_file.h"
#include "studies/recipe.h"
#include "studies/training_result.h"

namespace digestwin {

inline constexpr const char* kSurrogateUnit = "NL/d";

struct SurrogateOptions {
    /// A scenario, which is run for the recipe's days, or a run that was saved.
    std::variant<Scenario, InputFile> data = presetNamed(kReferencePreset);
    Recipe recipe = recipes().front();
    Seed seed = kDefaultSeed;

    /// Deep trees are slow to explain. This is given the result so far, as its SHAP sample grows.
    std::function<void(const TrainingResult&)> onPreview;
};

/// Whether a table has the columns of a saved run.
bool isSimulatedRun(const Table& table);

/// Learns a day's methane from that day's feed and the days before. It trains on the first 80 % of
/// the days, and is scored on the rest.
TrainingResult trainSurrogate(const SurrogateOptions& options, const Monitor& monitor = {});

}  // namespace digestwin
