#pragma once

#include "learn/edition.h"

namespace digestwin::testing {

/// False in a build without LibTorch, such as the cross-build for Windows.
inline bool hasNetworks() {
    return whatThisEditionLacks().empty();
}

inline constexpr const char* kNoNetworks = "This build has no neural module";

}  // namespace digestwin::testing
