#pragma once

#include <string_view>
#include <variant>

#include "process/adm1.h"
#include "process/buffered.h"

namespace digestwin {

/// Every reaction model: listing one here registers it. Each type holds its constants, and has
/// the members that TwoStep has. `react` is generic in the number type, which is a double, SIMD
/// lanes or a number with derivatives, so it must not branch on values. `setTemperature` is called
/// before any of it. A model that is always stiff is only solved implicitly, and needs no `Rates`.
using AnyKinetics = std::variant<TwoStep, Buffered, Adm1>;

/// Throws InputError for an unknown name.
const Model& modelNamed(std::string_view name);

const Model& defaultModel();
std::vector<const Model*> allModels();

AnyKinetics kineticsOf(const Model& model, const ParameterSet& parameters);

}  // namespace digestwin
