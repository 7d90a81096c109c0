#include "learn/shapley.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/random.h"

namespace digestwin {
namespace {

Attributions exactValues(std::size_t players, const Game& game) {
    std::vector<Coalition> coalitions(std::size_t{1} << players, Coalition(players));
    for (std::size_t bits = 0; bits < coalitions.size(); ++bits) {
        for (std::size_t player = 0; player < players; ++player)
            coalitions[bits][player] = ((bits >> player) & 1U) != 0;
    }
    const std::vector<double> worth = game(coalitions);
    const auto count = static_cast<double>(players);
    Attributions result{players, {worth.front()}, std::vector<double>(players)};
    for (std::size_t bits = 0; bits + 1 < coalitions.size(); ++bits) {
        const int others = std::popcount(bits);
        const double weight =
            std::tgamma(others + 1) * std::tgamma(count - others) / std::tgamma(count + 1);
        for (std::size_t player = 0; player < players; ++player)
            result.values[player] +=
                weight * (worth[bits | std::size_t{1} << player] - worth[bits]);
    }
    return result;
}

Attributions sampledValues(std::size_t players, const Game& game) {
    constexpr std::size_t kOrders = 12;
    RandomStream random(kDefaultSeed, "Shapley orders");
    std::vector<std::size_t> order;
    std::vector<std::size_t> joiners;
    std::vector<Coalition> coalitions{Coalition(players)};
    for (std::size_t turn = 0; turn < kOrders; ++turn) {
        if (turn % 2 == 0) order = random.permutation(players);
        std::ranges::reverse(order);
        Coalition present(players);
        for (const std::size_t player : order) {
            present[player] = true;
            joiners.push_back(player);
            coalitions.push_back(present);
        }
    }
    const std::vector<double> worth = game(coalitions);
    Attributions result{players, {worth.front()}, std::vector<double>(players)};
    for (std::size_t i = 0; i < joiners.size(); ++i)
        result.values[joiners[i]] += (worth[i + 1] - worth[i % players == 0 ? 0 : i]) / kOrders;
    return result;
}

}  // namespace

Attributions shapleyOfRow(std::span<const double> row, std::span<const std::size_t> playerOf,
                          std::span<const double> absent,
                          const std::function<std::vector<double>(const FeatureRows&)>& predict) {
    return shapleyValues(std::ranges::max(playerOf) + 1,
                         [&](std::span<const Coalition> coalitions) {
                             std::vector<double> rows;
                             for (const Coalition& present : coalitions) {
                                 for (std::size_t i = 0; i < row.size(); ++i)
                                     rows.push_back(present[playerOf[i % playerOf.size()]]
                                                        ? row[i]
                                                        : absent[i % absent.size()]);
                             }
                             return predict({rows, row.size()});
                         });
}

Attributions shapleyValues(std::size_t players, const Game& game) {
    constexpr std::size_t kMostExact = 8;
    return players <= kMostExact ? exactValues(players, game) : sampledValues(players, game);
}

}  // namespace digestwin
