#pragma once

#include <string_view>
#include <variant>

#include "process/two_step.h"

namespace digestwin {

/// Every reaction model: listing one here registers it. Each type holds its constants, and has
/// the members that TwoStep has. `react` and `codGPerL` are generic in the number type, which is
/// a double, SIMD lanes or a number with derivatives, so they must not branch on values.
using AnyKinetics = std::variant<TwoStep>;

/// Throws InputError for an unknown name.
const Model& modelNamed(std::string_view name);

const Model& defaultModel();

AnyKinetics kineticsOf(const Model& model, const ParameterSet& parameters);

}  // namespace digestwin
