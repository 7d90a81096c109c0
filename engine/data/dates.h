#pragma once

#include <optional>
#include <string_view>

namespace digestwin {

/// A cell's day, counted from 1 January 1970, in each order of its parts that gives a date. All
/// three agree where the spelling leaves no doubt.
struct DateReadings {
    std::optional<int> dayFirst;
    std::optional<int> monthFirst;
    std::optional<int> yearFirst;

    [[nodiscard]] bool any() const { return dayFirst || monthFirst || yearFirst; }
};

/// Reads 2024-03-12, 12.03.2024, 3/12/24, 12 Mar 2024, "Tuesday, March 12, 2024" and the like. A
/// time of day is ignored.
DateReadings readDate(std::string_view cell);

/// From 1 to 12, for a month's name in one of the larger western European languages.
std::optional<int> monthNamed(std::string_view name);

/// A year of two digits is from 1970 to 2069.
int fullYear(int year);

}  // namespace digestwin
