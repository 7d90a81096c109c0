#pragma once

#include <span>
#include <vector>

#include "core/calendar.h"
#include "data/grid.h"
#include "data/read_options.h"

namespace digestwin {

/// When each row of a table was measured.
struct TimeColumn {
    std::vector<std::size_t> columns;  ///< One, or those of the year, the month and the day.
    Calendar calendar = Calendar::DayNumbers;
    std::vector<std::optional<int>> days;  ///< For each row; none where its cell is no time.
};

/// Finds and reads the time: dates, dates across three columns, spreadsheet serials or day numbers.
/// Throws InputError if there is none, or if the order of day and month is in doubt.
TimeColumn readTime(const Grid::Row& header, std::span<const std::string> units,
                    std::span<const Grid::Row> rows, DateOrder order);

}  // namespace digestwin
