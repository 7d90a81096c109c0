#pragma once

#include <memory>

#include "learn/forecast/forecaster.h"
#include "studies/forecast/options.h"

namespace digestwin {

inline constexpr const char* kXgboost = "xgboost";
inline constexpr const char* kLstm = "lstm";
inline constexpr const char* kPhysicsResidual = "physics-residual";
inline constexpr const char* kGompertz = "gompertz";
inline constexpr const char* kFoldEnsemble = "fold-ensemble";
inline constexpr const char* kHybrid = "gompertz-hybrid";
inline constexpr const char* kTwin = "twin";
inline constexpr const char* kOffsetSuffix = "-offset";

/// A model that a forecast study can run.
struct Candidate {
    /// What it is made from, for one origin.
    struct Materials {
        const ForecastOptions& options;
        RandomStream random;
        std::vector<std::shared_ptr<const Forecaster>> parts;  ///< Fitted at the same origin,
        std::vector<std::vector<double>> partErrors;  ///< with their validation errors until then.
    };

    enum class Family : std::uint8_t {
        Plain,
        Neural,
        Gompertz,
        Slow,  ///< It also needs the Gompertz model, and is fitted only before validation and the
               ///< test.
        Twin,  ///< It is fitted as seldom, and only runs if it is asked for.
    };

    std::string_view name;
    Family family;
    std::unique_ptr<Forecaster> (*make)(Materials&);

    /// The models that it builds on, which come earlier in the list. An empty name is the baseline.
    std::vector<std::string> builtOn;

    [[nodiscard]] std::vector<std::string> parts(const ForecastOptions& options) const;
};

/// Persistence comes first. Of two that score the same, the earlier wins.
const std::vector<Candidate>& candidates();

/// Throws InputError if there is none.
const Candidate& candidateNamed(std::string_view name);

std::vector<std::string> forecastModels();

/// Whether a model is, or builds on, another.
bool buildsOn(std::string_view model, std::string_view part, const ForecastOptions& options);

/// Whether the log must have its GompertzRoll.
bool needsGompertz(const ForecastOptions& options);

/// Whether it must have the twin's inputs.
bool needsTwin(const ForecastOptions& options);

/// The models that a study backtests, besides what they build on. Notes an absent neural module.
/// Throws InputError if what is asked for cannot run.
std::vector<std::string> entrantsOf(const ForecastOptions& options,
                                    std::vector<std::string>& notes);

}  // namespace digestwin
