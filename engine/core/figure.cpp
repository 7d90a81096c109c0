#include "core/figure.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/text.h"

namespace digestwin {

Series lineOverDays(std::string name, std::span<const int> days, std::span<const double> values,
                    int colour) {
    constexpr int kLongestGap = 10;
    Series series{.name = std::move(name), .colour = colour};
    for (std::size_t i = 0; i < days.size(); ++i) {
        if (std::isnan(values[i])) continue;
        if (!series.x.empty() && days[i] - series.x.back() > kLongestGap) {
            series.x.push_back(series.x.back() + 1);
            series.y.push_back(kMissing);
        }
        series.x.push_back(days[i]);
        series.y.push_back(values[i]);
    }
    return series;
}

Series areaOverDays(std::string name, std::span<const int> days, std::span<const double> lower,
                    std::span<const double> upper, int colour) {
    Series series = lineOverDays(std::move(name), days, upper, colour);
    series.mark = Mark::Area;
    series.from = lineOverDays({}, days, lower, colour).y;
    return series;
}

std::vector<Series> stackOverDays(std::span<const int> days, std::vector<Column> parts) {
    constexpr std::size_t kMost = 6;
    const auto sumOf = [](const Column& part) {
        return std::reduce(part.values.begin(), part.values.end());
    };
    std::erase_if(parts, [&](const Column& part) { return sumOf(part) == 0; });
    std::ranges::stable_sort(parts, std::greater(), sumOf);
    for (; parts.size() > kMost; parts.pop_back()) {
        Column& rest = parts[kMost - 1];
        rest.name = "All others";
        std::ranges::transform(rest.values, parts.back().values, rest.values.begin(), std::plus());
    }
    std::vector<Series> layers;
    std::vector<double> below(days.size());
    for (Column& part : parts) {
        std::ranges::transform(part.values, below, part.values.begin(), std::plus());
        layers.push_back(
            areaOverDays(part.name, days, below, part.values, static_cast<int>(layers.size())));
        layers.back().mark = Mark::Layer;
        below = part.values;
    }
    return layers;
}

Series histogramOf(const std::vector<double>& values) {
    const auto bins = std::clamp<std::size_t>(std::lround(std::sqrt(values.size())), 5, 41);
    const auto [lowest, highest] = std::ranges::minmax(values);
    const double width = highest > lowest ? (highest - lowest) / static_cast<double>(bins) : 1;
    Series series{.name = "Days", .y = std::vector<double>(bins), .mark = Mark::Bars};
    for (std::size_t bin = 0; bin < bins; ++bin) {
        series.x.push_back(lowest + (static_cast<double>(bin) + 0.5) * width);
    }
    for (const double value : values) {
        series.y[std::min(bins - 1, static_cast<std::size_t>((value - lowest) / width))] += 1;
    }
    return series;
}

std::pair<double, double> HeatMap::middleOf(std::size_t cell) const {
    const int column = static_cast<int>(cell) / rows;
    const int row = static_cast<int>(cell) % rows;
    return {firstX + stepX * column, firstY + stepY * row};
}

// Marching squares.
Contour contourOf(const HeatMap& map, double level) {
    Contour contour{formatNumber(level)};
    const std::vector<double>& values = map.values;
    for (std::size_t cell = 0; cell + map.rows + 1 < values.size(); ++cell) {
        const std::array corners{cell, cell + 1, cell + 1 + map.rows, cell + map.rows};
        if ((cell + 1) % map.rows == 0 ||
            std::ranges::any_of(corners, [&](std::size_t at) { return std::isnan(values[at]); }))
            continue;
        for (std::size_t side = 0; side < corners.size(); ++side) {
            const std::size_t from = corners[side];
            const std::size_t to = corners[(side + 1) % corners.size()];
            if ((values[from] < level) == (values[to] < level)) continue;
            const double share = (level - values[from]) / (values[to] - values[from]);
            contour.x.push_back(std::lerp(map.middleOf(from).first, map.middleOf(to).first, share));
            contour.y.push_back(
                std::lerp(map.middleOf(from).second, map.middleOf(to).second, share));
        }
    }
    return contour;
}

}  // namespace digestwin
