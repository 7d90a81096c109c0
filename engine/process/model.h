#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/parameter.h"

namespace digestwin {

struct StateVariable {
    std::string key;
    std::string label;
    std::string unit;
    std::string startKey;  ///< The parameter that holds its value on day 0.
    /// Biomass is solved to a relative tolerance however little is left, because it can regrow.
    bool biomass = false;
};

/// Something that the feed brings each day. The parameter `key` is its mean.
struct FeedQuantity {
    std::string key;
    std::string label;
    std::optional<std::size_t> state;  ///< The state that it supplies. The flow has none.
    std::string variationKey;          ///< Its coefficient of variation, if it is drawn at random.
    double clipDeviations = 0;         ///< How far from the mean a draw may lie.
};

struct Population {
    std::string name;
    std::string stateKey;
};

/// What a reaction model declares about itself. Its equations are a Kinetics type: see kinetics.h.
struct Model {
    std::string name;
    std::vector<StateVariable> states;
    std::vector<Population> populations;  ///< Those that can wash out.
    std::vector<FeedQuantity> feeds;      ///< The flow comes first.
    ParameterTable parameters;

    /// The same model with the flow, the tanks, the season and the thresholds, which all share.
    [[nodiscard]] Model inCascade() &&;
};

/// The reactions of one tank, for each litre of it.
template <class Number, std::size_t States>
struct Reaction {
    std::array<Number, States> change;  ///< In each state's unit a day.
    Number methaneNlPerDay;
};

}  // namespace digestwin
