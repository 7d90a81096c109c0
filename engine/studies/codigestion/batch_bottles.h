#pragma once

#include "studies/codigestion/batch_test.h"

namespace digestwin {

struct Bottle {
    std::string substrate;
    double inoculum = 1;  ///< In any one unit.
    double vsG = 0;       ///< Zero for a blank.
    std::vector<double> methaneMl;
};

struct Bottles {
    std::vector<double> days;  ///< Increasing.
    std::vector<Bottle> bottles;
};

/// Throws InputError, which names the file at fault.
Bottles readBottles(const BottleOptions& options, std::vector<std::string>& notes);

}  // namespace digestwin
