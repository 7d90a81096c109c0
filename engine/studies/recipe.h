#pragma once

#include <string>
#include <vector>

#include "core/parameter.h"
#include "learn/lag_features.h"

namespace digestwin {

/// A way to make a surrogate: its data, its features and its learner. `settings` are the user's.
struct Recipe {
    std::string name;
    std::string description;
    bool seasonal = true;      ///< Otherwise it simulates without a season, and needs no T_factor.
    bool smoothFirst = false;  ///< The trees learn what a quadratic ridge model leaves.
    LagFeatures (*features)(const SurrogateSeries&) = nullptr;
    ParameterSet settings;
};

/// The default comes first.
const std::vector<Recipe>& recipes();

/// Throws InputError for an unknown name.
const Recipe& recipeNamed(std::string_view name);

}  // namespace digestwin
