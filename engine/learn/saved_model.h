#pragma once

#include <memory>
#include <string>
#include <vector>

namespace digestwin {

class Forecaster;
class Regressor;

/// A fitted model as plain data. Its kind says what the numbers, the bytes and the parts mean.
struct SavedModel {
    std::string kind;
    std::vector<double> numbers;
    std::string bytes;
    std::vector<SavedModel> parts;

    /// Throws InputError, as the model is damaged, unless the condition holds.
    void require(bool condition) const;
};

/// Throws InputError: a stored model of this kind is damaged, or does not fit its data.
[[noreturn]] void refuseModel(std::string_view kind);

// Each throws InputError for a kind that it cannot run, and for a model that is damaged.
std::unique_ptr<Regressor> loadRegressor(const SavedModel& saved);
std::unique_ptr<Forecaster> loadForecaster(const SavedModel& saved);

/// Lets loadForecaster run a kind from a layer that this one cannot see. Returns true, so that a
/// constant can call it as the program starts.
bool addForecasterKind(const char* kind,
                       std::unique_ptr<Forecaster> (*load)(const SavedModel&)) noexcept;

}  // namespace digestwin
