#include "data/feeds.h"

#include <algorithm>

namespace digestwin {
namespace {

using Values = std::valarray<double>;

/// From the column that describes the feed, or from the only one if there is one feed.
std::optional<Values> strengthOf(const PlantLog& log, const Mapping& mapping, const Meaning& feed,
                                 Role role, bool onlyFeed) {
    const std::vector<std::size_t> all = log.measured(role, feed.reactor);
    std::vector<std::size_t> own = all;
    std::erase_if(own, [&](std::size_t column) {
        return mapping.find(log.meanings[column].source)->owner != feed.source;
    });
    if (own.size() != 1 && onlyFeed) own = all;
    if (own.size() != 1) return std::nullopt;

    const std::size_t column = own.front();
    Values strength;
    if (const auto mgPerL = log.inSi(column, Dimension::Concentration)) {
        strength = *mgPerL / 1000.0;
    } else if (const auto percent = log.inSi(column, Dimension::Percent)) {
        const std::string basis =
            parseUnit(log.table.columns[column].unit).value_or(Unit()).substance;
        strength = *percent * 10.0;
        if (role != Role::TotalSolids && (basis == "ts" || basis == "dm")) {
            const auto solids = strengthOf(log, mapping, feed, Role::TotalSolids, onlyFeed);
            if (!solids) return std::nullopt;
            strength = *solids * *percent / 100.0;
        }
    } else {
        return std::nullopt;
    }
    strength[strength <= 0.0] = kMissing;  // Zero stands for "not measured".
    return strength;
}

}  // namespace

std::vector<Feed> feedsOf(const PlantLog& log, const Mapping& mapping, const std::string& reactor) {
    const bool hasFlow = std::ranges::any_of(log.meanings, [&](const Meaning& meaning) {
        return meaning.role == Role::Flow && meaning.reaches(reactor);
    });
    std::vector<Feed> feeds;
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        const Meaning& meaning = log.meanings[i];
        if (meaning.role == (hasFlow ? Role::Flow : Role::Feedstock) && meaning.reaches(reactor))
            feeds.push_back({i});
    }
    for (Feed& feed : feeds) {
        const auto unit = parseUnit(log.table.columns[feed.column].unit);
        feed.weighed = unit && unit->dimension == Dimension::Mass;
        if (unit && (feed.weighed || unit->dimension == Dimension::Volume))
            feed.m3PerUnit = unit->scale;
        const Meaning& meaning = log.meanings[feed.column];
        feed.volatileSolids =
            strengthOf(log, mapping, meaning, Role::VolatileSolids, feeds.size() == 1);
        feed.cod = strengthOf(log, mapping, meaning, Role::Cod, feeds.size() == 1);
    }
    return feeds;
}

}  // namespace digestwin
