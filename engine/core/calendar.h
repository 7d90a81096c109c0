#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace digestwin {

/// What a day's number means: a count of the data's own, or days since 1 January 1970.
enum class Calendar : std::uint8_t { DayNumbers, Dates };

/// Days since 1 January 1970, if there is such a date.
std::optional<int> dayOfDate(int year, int month, int dayOfMonth);

/// An ISO date, or the plain number.
std::string formatDay(int day, Calendar calendar);

/// From 0 for Monday to 6. With day numbers the weekdays keep their order, but not their names.
int weekdayOf(int day);

}  // namespace digestwin
