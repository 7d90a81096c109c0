#include "studies/forecast/candidates.h"

#include <algorithm>

#include "core/named.h"
#include "learn/boosted_trees.h"
#include "learn/forecast/ensemble.h"
#include "learn/forecast/fold_forecaster.h"
#include "learn/forecast/gompertz_forecaster.h"
#include "learn/forecast/offset_forecaster.h"
#include "learn/forecast/recurrent_forecaster.h"
#include "learn/forecast/residual_forecaster.h"
#include "learn/ridge.h"
#include "studies/plant_twin/twin_forecaster.h"
#include "studies/training_result.h"

namespace digestwin {
namespace {

using Family = Candidate::Family;
using Materials = Candidate::Materials;
using Made = std::unique_ptr<Forecaster>;

constexpr const char* kFeedResponse = "feed-response";
constexpr const char* kLinear = "linear";

template <class Model>
Made makePlain(Materials& /*materials*/) {
    return std::make_unique<Model>();
}

Made makeLinear(Materials& /*materials*/) {
    return std::make_unique<ResidualForecaster>(
        [] { return std::make_unique<Ridge>(Ridge::Terms::Linear); });
}

Made makeTrees(Materials& m) {
    return std::make_unique<ResidualForecaster>([settings = m.options.settings, random = m.random] {
        return std::make_unique<BoostedTrees>(settings, random, 1);
    });
}

Made makeEnsemble(Materials& m) {
    return std::make_unique<Ensemble>(m.parts, Ensemble::bestWeights(m.partErrors));
}

template <NetworkSettings (*settingsOf)(const ParameterSet&)>
Made makeNetwork(Materials& m) {
    return std::make_unique<RecurrentForecaster>(m.parts[0], settingsOf(m.options.settings),
                                                 m.random);
}

Made makeFolds(Materials& m) {
    return std::make_unique<FoldForecaster>(
        m.parts.empty() ? nullptr : m.parts[0],
        FoldEnsemble(m.options.settings.whole("ensemble_folds"), m.random));
}

Made makeOffset(Materials& m) {
    return std::make_unique<OffsetForecaster>(m.parts[0]);
}

Made makeTwin(Materials& m) {
    return std::make_unique<TwinForecaster>(m.options);
}

Made loadTwin(const SavedModel& saved) {
    return std::make_unique<TwinForecaster>(saved);
}

// The twin's layer lies beside that of the other models, which may still build on it.
[[maybe_unused]] const bool kTwinLoads = addForecasterKind(TwinForecaster::kKind, loadTwin);

bool isCodigestion(const Candidate& candidate) {
    return candidate.family == Family::Gompertz || candidate.family == Family::Slow;
}

/// Whether a candidate runs without being asked for, were the neural module there.
bool joins(const Candidate& candidate, const ForecastOptions& options) {
    const bool open = options.model.empty();
    switch (candidate.family) {
    case Family::Plain:
        return open || candidate.name == kPersistence ||
               !isCodigestion(candidateNamed(options.model));
    case Family::Neural: return open || options.fullStudy;
    case Family::Gompertz: return options.codigestion || (open && !options.feeds.empty());
    case Family::Slow: return options.codigestion;
    case Family::Twin: return false;
    }
    return false;
}

bool isNeeded(std::string_view part, const ForecastOptions& options) {
    return std::ranges::any_of(candidates(), [&](const Candidate& candidate) {
        return (candidate.name == options.model || joins(candidate, options)) &&
               buildsOn(candidate.name, part, options);
    });
}

}  // namespace

const std::vector<Candidate>& candidates() {
    static const std::vector<Candidate> kCandidates{
        {kPersistence, Family::Plain, makePlain<Persistence>},
        {kFeedResponse, Family::Plain, makePlain<FeedResponseForecaster>},
        {kLinear, Family::Plain, makeLinear},
        {kXgboost, Family::Plain, makeTrees},
        {"blend", Family::Plain, makeEnsemble, {kFeedResponse, kLinear, kXgboost}},
        {kGompertz, Family::Gompertz, makePlain<GompertzForecaster>},
        {"gompertz-offset", Family::Slow, makeOffset, {kGompertz}},
        {kFoldEnsemble, Family::Slow, makeFolds},
        {"fold-ensemble-offset", Family::Slow, makeOffset, {kFoldEnsemble}},
        {kHybrid, Family::Slow, makeFolds, {kGompertz}},
        {"gompertz-hybrid-offset", Family::Slow, makeOffset, {kHybrid}},
        {kTwin, Family::Twin, makeTwin},
        {kLstm, Family::Neural, makeNetwork<NetworkSettings::plain>, {kPersistence}},
        {"ensemble", Family::Neural, makeEnsemble, {kXgboost, kLstm}},
        {kPhysicsResidual, Family::Neural, makeNetwork<NetworkSettings::physicsGuided>, {""}}};
    return kCandidates;
}

std::vector<std::string> Candidate::parts(const ForecastOptions& options) const {
    std::vector<std::string> names = builtOn;
    std::ranges::replace(names, "", options.baseline);
    if (name == options.baseline && names != builtOn)
        throw InputError("The {} network cannot be its own baseline.", name);
    return names;
}

const Candidate& candidateNamed(std::string_view name) {
    return named(candidates(), name, &Candidate::name, "model");
}

std::vector<std::string> forecastModels() {
    std::vector<std::string> names(candidates().size());
    std::ranges::transform(candidates(), names.begin(), &Candidate::name);
    return names;
}

bool buildsOn(std::string_view model, std::string_view part, const ForecastOptions& options) {
    return model == part ||
           std::ranges::any_of(candidateNamed(model).parts(options), [&](const std::string& own) {
               return buildsOn(own, part, options);
           });
}

bool needsGompertz(const ForecastOptions& options) {
    return isNeeded(kGompertz, options) || isNeeded(kFoldEnsemble, options);
}

bool needsTwin(const ForecastOptions& options) {
    return isNeeded(kTwin, options);
}

std::vector<std::string> entrantsOf(const ForecastOptions& options,
                                    std::vector<std::string>& notes) {
    if (needsGompertz(options) && options.feeds.empty())
        throw InputError("The Gompertz model and the fold ensemble need at least one feed column.");
    const bool insists =
        options.fullStudy ||
        (!options.model.empty() && candidateNamed(options.model).family == Family::Neural);
    if (insists && !whyNoNeuralModule().empty()) throw InputError("{}", whyNoNeuralModule());
    if (options.model.empty() && !whyNoNeuralModule().empty()) notes.push_back(whyNoNeuralModule());

    std::vector<std::string> names;
    for (const Candidate& candidate : candidates()) {
        const bool runs = candidate.name == options.model || joins(candidate, options);
        if (runs && (candidate.family != Family::Neural || whyNoNeuralModule().empty()))
            names.emplace_back(candidate.name);
    }
    return names;
}

}  // namespace digestwin
