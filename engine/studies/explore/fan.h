#pragma once

#include <span>
#include <vector>

#include "core/figure.h"

namespace digestwin {

/// Sorts the values in place, and returns those that are not missing.
std::span<float> sortKnown(std::span<float> values);

/// As quantileOf, of values that are sorted and not missing.
double quantileOfSorted(std::span<const float> sorted, double level);

/// The spread of an ensemble day by day: its median, and the ranges that hold half and 90 % of it.
struct Fan {
    std::vector<double> p05, p25, p50, p75, p95;

    /// Members that are missing do not count.
    void addDay(std::span<const double> members);
    void addSortedDay(std::span<const float> sorted);

    /// Two bands, and the median as a line called `name`. The bands are named if `labelled`.
    void draw(Figure& figure, std::span<const int> days, const std::string& name, int colour,
              bool labelled = true) const;

    /// As in "NAME_p05".
    void addColumns(Table& table, const std::string& name, const std::string& unit) const;
};

}  // namespace digestwin
