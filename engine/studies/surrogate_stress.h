#pragma once

#include "core/random.h"
#include "core/sheet.h"
#include "learn/regressor.h"
#include "studies/recipe.h"

namespace digestwin {

/// A fitted surrogate, and the rows of its series on which it is tested.
struct SurrogateUnderTest {
    const Regressor& regressor;
    const Recipe& recipe;
    const SurrogateSeries& series;
    std::span<const int> rows;
    std::string unit;
};

/// Its error against the true methane, as the lagged methane that it is given gets noisier.
Sheet noiseSheetOf(const SurrogateUnderTest& surrogate, RandomStream random,
                   const Monitor& monitor);

/// Its error on each of 30 days in which it is given its own predictions for the lagged methane.
Sheet freeRunSheetOf(const SurrogateUnderTest& surrogate, const Monitor& monitor);

}  // namespace digestwin
