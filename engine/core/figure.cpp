#include "core/figure.h"

#include <cmath>

#include "core/table.h"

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

std::vector<Guide> guidesOf(const StabilityLimits& limits) {
    return {{Guide::Kind::Horizontal, limits.warning, "Warning"},
            {Guide::Kind::Horizontal, limits.critical, "Critical"}};
}

}  // namespace digestwin
