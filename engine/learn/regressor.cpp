#include "learn/regressor.h"

#include <array>
#include <numeric>

#include "learn/shapley.h"

namespace digestwin {

Attributions Regressor::explain(const FeatureRows& rows) const {
    std::vector<std::size_t> playerOf(rows.width);
    std::iota(playerOf.begin(), playerOf.end(), std::size_t{0});
    Attributions all;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        all.append(shapleyOfRow(rows.row(row), playerOf, std::array{0.0},
                                [this](const FeatureRows& masked) { return predict(masked); }));
    }
    return all;
}

}  // namespace digestwin
