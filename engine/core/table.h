#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/calendar.h"

namespace digestwin {

inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

struct Column {
    std::string name;
    std::string unit;  ///< Empty where there is none, or it is unknown.
    std::vector<double> values;

    bool operator==(const Column&) const = default;
};

/// Numbers by day. Every column has one value for each of `days`, which may be kMissing.
struct Table {
    /// The column, all ones, by which a file says that its data are synthetic.
    static constexpr std::string_view kSyntheticColumn = "Synthetic";

    std::string timeName = "Time";
    Calendar calendar = Calendar::DayNumbers;
    std::vector<int> days;  ///< Strictly increasing.
    std::vector<Column> columns;
    bool synthetic = false;

    /// Null if there is no such column.
    [[nodiscard]] const Column* find(std::string_view name) const;

    /// Throws InputError if there is no such column.
    [[nodiscard]] const Column& column(std::string_view name) const;

    /// The values on every day from the first to the last, with kMissing on days without a row.
    [[nodiscard]] std::vector<double> daily(const Column& column) const;

    bool operator==(const Table&) const = default;
};

/// Throws InputError if there are too many days to hold a value for each: a mistyped year.
void requireDailySpan(int firstDay, int lastDay, Calendar calendar);

/// As CsvWriter writes it, with ISO dates. With `unit`, a column of that name repeats it, for files
/// whose headings are fixed.
std::string toCsv(const Table& table, std::string_view unit = {});

}  // namespace digestwin
