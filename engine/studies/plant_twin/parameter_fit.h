#pragma once

#include "learn/series_fit.h"
#include "studies/plant_twin/plant_record.h"

namespace digestwin {

/// A parameter or a feed's strength to fit. Its own range stands in for a bound that is missing.
struct FitRequest {
    std::string key;
    double low = kMissing;
    double high = kMissing;

    /// From KEY or KEY=LOW:HIGH. Throws InputError for anything else.
    static FitRequest parse(const std::string& text);
};

struct FitPlan {
    std::vector<FitRequest> requests;  ///< If there are none, those that the data can identify.
    int endDay = 0;                    ///< Nothing from this day of the record on is looked at.
    int starts = 4;
    Seed seed = kDefaultSeed;
    bool threads = true;  ///< False within a task of the pool.
};

struct ParameterFit {
    struct Ranked {
        Parameter parameter;
        Sensitivity sensitivity;
    };

    Scenario scenario;           ///< With the fitted values.
    std::vector<Ranked> ranked;  ///< All that were considered, the most telling first.
    std::vector<Parameter> fitted;
    SeriesFit fit;  ///< In the order of `fitted`.
    int runs = 0;   ///< Of the twin through the days.
};

/// The feeds' strengths, the kinetics, the feed's make-up, and the season if there is one.
std::vector<std::string> usualFitKeys(const Scenario& scenario, const PlantRecord& record);

/// Throws InputError for a request that cannot be fitted, or if there is too little to fit to.
ParameterFit fitParameters(const Scenario& scenario, PlantRecord record, const FitPlan& plan,
                           const Monitor& monitor = {});

}  // namespace digestwin
