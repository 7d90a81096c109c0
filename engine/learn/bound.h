#pragma once

namespace digestwin {

/// Where a fitted number may lie, and the best guess at it.
struct Bound {
    double guess = 0;
    double low = 0;
    double high = 1;
    bool logarithmic = false;
};

}  // namespace digestwin
