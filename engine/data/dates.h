#pragma once

#include <optional>
#include <string_view>

#include "core/calendar.h"

namespace digestwin {

/// A cell's day, counted from 1 January 1970, in each order of its parts that gives a date. All
/// three agree where the spelling leaves no doubt.
struct DateReadings {
    std::optional<int> dayFirst;
    std::optional<int> monthFirst;
    std::optional<int> yearFirst;
    bool dotted = false;  ///< As in 12.03.2024.

    [[nodiscard]] bool any() const { return dayFirst || monthFirst || yearFirst; }
    [[nodiscard]] bool certain() const {
        return dayFirst && dayFirst == monthFirst && dayFirst == yearFirst;
    }
};

/// Reads 2024-03-12, 12.03.2024, 3/12/24, 12 Mar 2024, "Tuesday, March 12, 2024" and the like. A
/// time of day is ignored.
DateReadings readDate(std::string_view cell);

/// A day that the user has typed: a date that leaves no doubt, or a day number. Throws InputError,
/// naming `field`, for anything else.
int parseDay(std::string_view text, Calendar calendar, std::string_view field);

struct DateAndClock {
    std::string_view date;  ///< What stands before the clock.
    std::optional<double> dayFraction;
};

/// Finds a time of day such as 08:30, 8:30:15 or 8:30 PM. A time zone is ignored: the plant's own
/// clock decides the day.
DateAndClock splitClock(std::string_view cell);

/// From 1 to 12, for a month's name in one of the larger western European languages.
std::optional<int> monthNamed(std::string_view name);

/// A year of two digits is from 1970 to 2069.
int fullYear(int year);

}  // namespace digestwin
