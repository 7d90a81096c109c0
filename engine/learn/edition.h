#pragma once

#include <string>

namespace digestwin {

/// A sentence for the user if this edition comes without the neural module, and else empty. It is
/// quick, as it does not load the module.
std::string whatThisEditionLacks();

}  // namespace digestwin
