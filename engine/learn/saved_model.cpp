#include "learn/saved_model.h"

#include <map>

#include "core/error.h"
#include "core/text.h"
#include "learn/boosted_trees.h"
#include "learn/forecast/ensemble.h"
#include "learn/forecast/feed_response.h"
#include "learn/forecast/fold_forecaster.h"
#include "learn/forecast/gompertz_forecaster.h"
#include "learn/forecast/offset_forecaster.h"
#include "learn/forecast/recurrent_forecaster.h"
#include "learn/forecast/residual_forecaster.h"
#include "learn/learners/feature_elimination.h"
#include "learn/learners/forests.h"
#include "learn/learners/gaussian_process.h"
#include "learn/learners/multilayer.h"
#include "learn/learners/nearest_neighbours.h"
#include "learn/learners/perceptron.h"
#include "learn/learners/standardised.h"
#include "learn/sensor/anchored.h"
#include "learn/stacked.h"
#include "learn/tabpfn/tabpfn.h"

namespace digestwin {
namespace {

[[noreturn]] void unknown(const SavedModel& saved) {
    throw InputError(
        "This Digestwin cannot run a model of the kind {}. The project keeps it as it is.",
        inQuotes(saved.kind));
}

auto& addedKinds() {
    static std::map<std::string, std::unique_ptr<Forecaster> (*)(const SavedModel&)> kinds;
    return kinds;
}

}  // namespace

void SavedModel::require(bool condition) const {
    if (!condition) refuseModel(kind);
}

void refuseModel(std::string_view kind) {
    throw InputError(
        "The stored {} model does not give the predictions that it gave. Run its study again.",
        inQuotes(kind));
}

std::unique_ptr<Regressor> loadRegressor(const SavedModel& saved) {
    if (saved.kind == Ridge::kKind) return std::make_unique<Ridge>(saved);
    if (saved.kind == BoostedTrees::kKind) return std::make_unique<BoostedTrees>(saved);
    if (saved.kind == NearestNeighbours::kKind) return std::make_unique<NearestNeighbours>(saved);
    if (saved.kind == RandomForest::kKind) return std::make_unique<RandomForest>(saved);
    if (saved.kind == AdaBoost::kKind) return std::make_unique<AdaBoost>(saved);
    if (saved.kind == FeatureElimination::kKind) return std::make_unique<FeatureElimination>(saved);
    if (saved.kind == Perceptron::kKind) return std::make_unique<Perceptron>(saved);
    if (saved.kind == TabPfn::kKind) return std::make_unique<TabPfn>(saved);
    if (saved.kind == LinearRegression::kKind) return std::make_unique<LinearRegression>(saved);
    if (saved.kind == GaussianProcess::kKind) return std::make_unique<GaussianProcess>(saved);
    if (saved.kind == Multilayer::kKind) return std::make_unique<Multilayer>(saved);
    if (saved.kind == Standardised::kKind) return std::make_unique<Standardised>(saved);
    if (saved.kind == IonRegression::kKind) return std::make_unique<IonRegression>(saved);
    if (saved.kind == LastValue::kKind) return std::make_unique<LastValue>(saved);
    if (saved.kind == Anchored::kKind) return std::make_unique<Anchored>(saved);
    if (saved.kind != Stacked::kKind) unknown(saved);
    saved.require(saved.parts.size() == 2);
    return std::make_unique<Stacked>(loadRegressor(saved.parts[0]), loadRegressor(saved.parts[1]));
}

std::unique_ptr<Forecaster> loadForecaster(const SavedModel& saved) {
    if (saved.kind == Persistence::kKind) return std::make_unique<Persistence>(saved);
    if (saved.kind == FeedResponseForecaster::kKind)
        return std::make_unique<FeedResponseForecaster>(saved);
    if (saved.kind == ResidualForecaster::kKind) return std::make_unique<ResidualForecaster>(saved);
    if (saved.kind == RecurrentForecaster::kKind)
        return std::make_unique<RecurrentForecaster>(saved);
    if (saved.kind == GompertzForecaster::kKind) return std::make_unique<GompertzForecaster>(saved);
    if (saved.kind == FoldForecaster::kKind) return std::make_unique<FoldForecaster>(saved);
    if (saved.kind == OffsetForecaster::kKind) return std::make_unique<OffsetForecaster>(saved);
    if (saved.kind == Ensemble::kKind) return std::make_unique<Ensemble>(saved);
    if (addedKinds().contains(saved.kind)) return addedKinds().at(saved.kind)(saved);
    unknown(saved);
}

bool addForecasterKind(const char* kind,
                       std::unique_ptr<Forecaster> (*load)(const SavedModel&)) noexcept {
    return addedKinds().emplace(kind, load).second;
}

}  // namespace digestwin
