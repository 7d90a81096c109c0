#pragma once

#include "core/parameter.h"

namespace digestwin {

/// What an operator knows of a feed: its VS or COD, what that is made of, and its ammonia.
const ParameterTable& feedDescriptionParameters();

/// The same in the terms that the models take. COD is in g/L, and the rest in mmol/L.
struct FeedDescription {
    explicit FeedDescription(const ParameterSet& given);

    // The COD that can be digested.
    double carbohydrate;
    double protein;
    double fat;

    double inert;
    double ammonia;  ///< It comes as ammonium bicarbonate.
    double salts;    ///< The other bicarbonates.

    [[nodiscard]] double degradable() const { return carbohydrate + protein + fat; }
};

}  // namespace digestwin
