#include "studies/explore/fan.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <hwy/contrib/sort/vqsort.h>

namespace digestwin {
namespace {

constexpr std::array kPercentiles{std::pair(5, &Fan::p05), std::pair(25, &Fan::p25),
                                  std::pair(50, &Fan::p50), std::pair(75, &Fan::p75),
                                  std::pair(95, &Fan::p95)};

}  // namespace

std::span<float> sortKnown(std::span<float> values) {
    // It puts NaN last.
    hwy::VQSort(values.data(), values.size(), hwy::SortAscending());
    return {values.begin(),
            std::ranges::partition_point(values, [](float value) { return !std::isnan(value); })};
}

double quantileOfSorted(std::span<const float> sorted, double level) {
    if (sorted.empty()) return kMissing;
    const double place = level * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(double{sorted[below]}, double{sorted[std::min(below + 1, sorted.size() - 1)]},
                     place - std::floor(place));
}

void Fan::addDay(std::span<const double> members) {
    std::vector<float> values(members.begin(), members.end());
    addSortedDay(sortKnown(values));
}

void Fan::addSortedDay(std::span<const float> sorted) {
    for (const auto& [percent, series] : kPercentiles)
        (this->*series).push_back(quantileOfSorted(sorted, percent / 100.0));
}

void Fan::draw(Figure& figure, std::span<const int> days, const std::string& name, int colour,
               bool labelled) const {
    figure.series.push_back(
        areaOverDays(labelled ? "5 to 95 % (darker: 25 to 75 %)" : name + ", 5 to 95 %", days, p05,
                     p95, colour));
    figure.series.back().reference = !labelled;
    figure.series.push_back(
        areaOverDays(labelled ? "25 to 75 %" : name + ", 25 to 75 %", days, p25, p75, colour));
    figure.series.back().reference = true;
    figure.series.push_back(lineOverDays(name, days, p50, colour));
}

void Fan::addColumns(Table& table, const std::string& name, const std::string& unit) const {
    for (const auto& [percent, series] : kPercentiles)
        table.columns.push_back({fmt::format("{}_p{:02}", name, percent), unit, this->*series});
}

}  // namespace digestwin
