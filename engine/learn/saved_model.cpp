#include "learn/saved_model.h"

#include "core/error.h"
#include "core/text.h"
#include "learn/boosted_trees.h"
#include "learn/change_forecaster.h"
#include "learn/ridge.h"
#include "learn/stacked.h"

namespace digestwin {
namespace {

[[noreturn]] void unknown(const SavedModel& saved) {
    throw InputError(
        "This Digestwin cannot run a model of the kind {}. The project keeps it as it is.",
        inQuotes(saved.kind));
}

}  // namespace

void SavedModel::require(bool condition) const {
    if (condition) return;
    throw InputError(
        "The stored {} model does not give the predictions that it gave. Run its study again.",
        inQuotes(kind));
}

std::unique_ptr<Regressor> loadRegressor(const SavedModel& saved) {
    if (saved.kind == Ridge::kKind) return std::make_unique<Ridge>(saved);
    if (saved.kind == BoostedTrees::kKind) return std::make_unique<BoostedTrees>(saved);
    if (saved.kind != Stacked::kKind) unknown(saved);
    saved.require(saved.parts.size() == 2);
    return std::make_unique<Stacked>(loadRegressor(saved.parts[0]), loadRegressor(saved.parts[1]));
}

std::unique_ptr<Forecaster> loadForecaster(const SavedModel& saved) {
    if (saved.kind == Persistence::kKind) return std::make_unique<Persistence>(saved);
    if (saved.kind != ChangeForecaster::kKind) unknown(saved);
    saved.require(saved.parts.size() == 2);
    return std::make_unique<ChangeForecaster>(loadRegressor(saved.parts[1]),
                                              Persistence(saved.parts[0]));
}

}  // namespace digestwin
