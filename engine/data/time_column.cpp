#include "data/time_column.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "data/dates.h"
#include "data/headings.h"
#include "data/numbers.h"

namespace digestwin {
namespace {

using Days = std::vector<std::optional<int>>;
using Rows = std::span<const Grid::Row>;

std::optional<double> numberIn(std::string_view cell) {
    const NumberReadings readings = readNumber(cell);
    return readings.withPoint ? readings.withPoint : readings.withComma;
}

std::optional<int> wholeIn(std::string_view cell) {
    const auto value = numberIn(cell);
    if (!value || *value != std::floor(*value) || std::abs(*value) > 1e8) return std::nullopt;
    return static_cast<int>(*value);
}

/// Whether most of the first cells that are filled pass `test`.
template <class Test>
bool mostly(Rows rows, std::size_t column, const Test& test) {
    constexpr std::size_t kSample = 30;
    int balance = 0;
    for (const Grid::Row& row : rows.first(std::min(rows.size(), kSample))) {
        if (!row[column].empty()) balance += test(row[column]) ? 2 : -1;
    }
    return balance > 0;
}

template <class Read>
Days readEach(Rows rows, const Read& read) {
    Days days(rows.size());
    std::ranges::transform(rows, days.begin(), read);
    return days;
}

int spanOf(const Days& days) {
    std::vector<int> known;
    for (const auto& day : days) {
        if (day) known.push_back(*day);
    }
    return known.empty() ? 0 : std::ranges::max(known) - std::ranges::min(known);
}

Days readDates(Rows rows, std::size_t column, DateOrder order) {
    Days dayFirst;
    Days monthFirst;
    Days yearFirst;
    for (const Grid::Row& row : rows) {
        const DateReadings readings = readDate(row[column]);
        dayFirst.push_back(readings.dayFirst);
        monthFirst.push_back(readings.monthFirst);
        yearFirst.push_back(readings.yearFirst);
    }
    if (order == DateOrder::DayFirst) return dayFirst;
    if (order == DateOrder::MonthFirst) return monthFirst;
    if (order == DateOrder::YearFirst) return yearFirst;

    const auto unread = [](const Days* days) {
        return std::ranges::count(*days, std::optional<int>());
    };
    std::vector<const Days*> fitting{&dayFirst, &monthFirst, &yearFirst};
    const auto fewest = unread(std::ranges::min(fitting, {}, unread));
    std::erase_if(fitting, [&](const Days* days) { return unread(days) > fewest; });
    // 12/03/24 could have its year first, but not if that scatters the rows over more years.
    if (fitting.size() > 1 && spanOf(yearFirst) > spanOf(*fitting.front())) {
        std::erase(fitting, &yearFirst);
    }
    const Days& first = *fitting.front();
    const Days& other = *fitting.back();
    const std::size_t row = std::ranges::mismatch(first, other).in1 - first.begin();
    if (row == rows.size()) return first;
    const auto spelled = [](std::optional<int> day) {
        return day ? formatDay(*day, Calendar::Dates) : "no date";
    };
    throw InputError(
        "The date {} on line {} could be {} or {}, and no other row settles it. Give the date "
        "order "
        "(--date-order dmy, mdy or ymd).",
        inQuotes(rows[row][column]), rows[row].line, spelled(first[row]), spelled(other[row]));
}

/// 20240312, or a spreadsheet's count of days from 30 December 1899, between 1954 and 2119.
std::optional<int> dayOfNumericDate(std::string_view cell) {
    constexpr int kSerialOfEpoch = 25569;
    const double value = numberIn(cell).value_or(0);
    if (value > 20'000 && value < 80'000) return static_cast<int>(value) - kSerialOfEpoch;
    if (value < 19'000'000 || value > 22'000'000) return std::nullopt;
    const int digits = static_cast<int>(value);
    return dayOfDate(digits / 10'000, digits / 100 % 100, digits % 100);
}

}  // namespace

TimeColumn readTime(const Grid::Row& header, std::span<const std::string> units, Rows rows,
                    DateOrder order) {
    const std::size_t none = header.cells.size();
    const auto columnOf = [&](TimeWord word) -> std::size_t {
        return std::ranges::find(header.cells, word, timeWordOf) - header.cells.begin();
    };
    const std::size_t year = columnOf(TimeWord::Year);
    const std::size_t month = columnOf(TimeWord::Month);
    const std::size_t day = columnOf(TimeWord::Day);
    const std::size_t date = columnOf(TimeWord::Date);

    const auto holdsDates = [&](std::size_t column) {
        return mostly(rows, column, [](std::string_view cell) {
            return !readNumber(cell).any() && readDate(cell).any();
        });
    };
    std::size_t dated = date != none && holdsDates(date) ? date : 0;
    while (dated != none && !holdsDates(dated)) ++dated;
    if (dated != none) return {{dated}, Calendar::Dates, readDates(rows, dated, order)};

    if (year != none && month != none && day != none) {
        return {{year, month, day}, Calendar::Dates, readEach(rows, [&](const Grid::Row& row) {
                    const auto y = wholeIn(row[year]);
                    const auto m =
                        wholeIn(row[month]) ? wholeIn(row[month]) : monthNamed(row[month]);
                    const auto d = wholeIn(row[day]);
                    return y && m && d ? dayOfDate(fullYear(*y), *m, *d) : std::nullopt;
                })};
    }
    if (date != none && mostly(rows, date, dayOfNumericDate)) {
        return {{date}, Calendar::Dates, readEach(rows, [&](const Grid::Row& row) {
                    return dayOfNumericDate(row[date]);
                })};
    }
    for (const std::size_t column : {day, columnOf(TimeWord::Time), date}) {
        if (column == none || !mostly(rows, column, numberIn)) continue;
        if (!units[column].empty() && !folded(units[column]).starts_with('d')) {
            throw InputError("The time {} is in {}. Give it in days, with one row for each day.",
                             inQuotes(header[column]), units[column]);
        }
        return {{column}, Calendar::DayNumbers, readEach(rows, [&](const Grid::Row& row) {
                    return wholeIn(row[column]);
                })};
    }
    throw InputError(
        "No column gives the time. Add one of dates, or one of day numbers headed 'Day', or three "
        "headed 'Year', 'Month' and 'Day'.");
}

}  // namespace digestwin
