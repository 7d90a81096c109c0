#pragma once

#include <cstdint>

namespace digestwin {

enum class DateOrder : std::uint8_t { Detect, DayFirst, MonthFirst, YearFirst };
enum class DecimalMark : std::uint8_t { Detect, Point, Comma };

/// The user's answers, for a file that can be read in more than one way.
struct ReadOptions {
    DateOrder dateOrder = DateOrder::Detect;
    DecimalMark decimalMark = DecimalMark::Detect;
};

}  // namespace digestwin
