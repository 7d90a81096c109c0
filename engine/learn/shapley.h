#pragma once

#include <functional>

#include "learn/samples.h"

namespace digestwin {

/// Whether each player is present.
using Coalition = std::vector<bool>;

/// What a model gives for each coalition. It is asked once, so that it can work in one batch.
using Game = std::function<std::vector<double>(std::span<const Coalition>)>;

/// One row of Shapley values, for a model that has no exact attributions of its own. They are exact
/// for up to eight players. With more, they are means over twelve fixed orders of the players,
/// which come in reversed pairs, so that effects of two players together are still exact. Either
/// way they add up, with the base, to the worth of all players.
Attributions shapleyValues(std::size_t players, const Game& game);

/// Of one prediction. `playerOf` repeats along the row, and so does `absent`, which has the values
/// of an absent player.
Attributions shapleyOfRow(std::span<const double> row, std::span<const std::size_t> playerOf,
                          std::span<const double> absent,
                          const std::function<std::vector<double>(const FeatureRows&)>& predict);

}  // namespace digestwin
