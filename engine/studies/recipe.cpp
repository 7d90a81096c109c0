#include "studies/recipe.h"

#include <algorithm>
#include <map>

#include "core/named.h"
#include "learn/boosted_trees.h"

namespace digestwin {
namespace {

ParameterSet settingsWith(const std::map<std::string, double>& values) {
    static const ParameterTable kTable = [] {
        // clang-format off
        ParameterTable table{
            {.key = "days", .symbol = "Days", .unit = "d", .group = "Dataset",
             .standard = 10000, .minimum = 200, .maximum = 100000, .scale = Scale::Log,
             .help = "Days to simulate", .whole = true},
            {.key = "dropped_days", .symbol = "Dropped", .unit = "d", .group = "Dataset",
             .standard = 100, .minimum = 0, .maximum = 1000,
             .help = "Days of start-up that are left out", .whole = true},
            {.key = "explained_days", .symbol = "SHAP days", .unit = "d", .group = "Dataset",
             .standard = 500, .minimum = 1, .maximum = 20000, .scale = Scale::Log,
             .help = "Test days, drawn at random, whose SHAP values are computed", .whole = true},
        };
        // clang-format on
        std::ranges::copy(boostingParameters(), std::back_inserter(table));
        return table;
    }();
    ParameterSet settings(kTable);
    for (const auto& [key, value] : values) settings.set(key, value);
    return settings;
}

}  // namespace

const std::vector<Recipe>& recipes() {
    static const std::vector<Recipe> kRecipes{
        {.name = "auto",
         .description = "A smooth model of recent feed and methane, then trees on what it leaves.",
         .smoothFirst = true,
         .features = memoryFeatures,
         .settings = settingsWith(
             {{"rounds", 200}, {"learning_rate", 0.1}, {"max_depth", 4}, {"patience", 20}})},
        {.name = "base",
         .description = "The published base model: 16 lags of the feed, and no season.",
         .seasonal = false,
         .features = baseFeatures,
         .settings = settingsWith({{"days", 30000},
                                   {"dropped_days", 50},
                                   {"rounds", 1000},
                                   {"learning_rate", 0.05},
                                   {"max_depth", 5},
                                   {"samples", 0.8},
                                   {"patience", 50}})},
        {.name = "lag",
         .description =
             "The published lag model: 40 features and deep trees. It takes about a minute.",
         .features = lagFeatures,
         .settings = settingsWith({{"rounds", 5000},
                                   {"learning_rate", 0.01},
                                   {"max_depth", 12},
                                   {"samples", 0.7},
                                   {"patience", 100},
                                   {"explained_days", 50}})}};
    return kRecipes;
}

const Recipe& recipeNamed(std::string_view name) {
    return named(recipes(), name, &Recipe::name, "recipe");
}

}  // namespace digestwin
