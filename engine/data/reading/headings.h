#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What the words at the head of a column, or at the start of a row, tell.
namespace digestwin {

/// Whether the text is a unit, even one that cannot be converted, as "kWh" or "ton/d".
bool isUnit(std::string_view text);

/// The unit in "Gas (m³/d)", "feed t/d" or "VFA_mg_L". Empty if there is none.
std::string unitOf(std::string_view heading);

/// A cell of a row of units, without its brackets. Empty for a dash.
std::string bareUnit(std::string_view cell);

enum class TimeWord : std::uint8_t { None, Year, Month, Day, Hour, Date, Time };

TimeWord timeWordOf(std::string_view heading);

/// Whether a row that starts so holds totals, means or extremes.
bool isSummaryLabel(std::string_view cell);

}  // namespace digestwin
