#pragma once

#include <functional>

#include "studies/codigestion/feedstock.h"

// The user's feedstock library, which lies in their data folder and serves every project. Each
// throws InputError if the file cannot be read or written.
namespace digestwin {

/// The built-in one, until the user has changed it.
FeedstockLibrary userLibrary();

/// Reads it, changes it and saves it. A change that throws leaves it as it was.
void changeUserLibrary(const std::function<void(FeedstockLibrary&)>& change);

}  // namespace digestwin
