#pragma once

#include <string>
#include <vector>

#include "process/model.h"

namespace digestwin {

struct Equation {
    std::string title;
    std::string tex;                ///< In which `\slider{...}` encloses a parameter's symbol.
    std::vector<std::string> keys;  ///< Of those parameters.
};

/// From resources/equations. Throws InputError if one names a parameter that the model lacks.
std::vector<Equation> equationsOf(const Model& model);

/// Those that have any of the parameters.
std::vector<Equation> equationsUsing(const std::vector<std::string>& keys,
                                     std::vector<Equation> equations);

}  // namespace digestwin
