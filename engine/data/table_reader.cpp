#include "data/table_reader.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/text.h"
#include "data/dates.h"
#include "data/headings.h"
#include "data/number_columns.h"
#include "data/numbers.h"
#include "data/time_column.h"

namespace digestwin {
namespace {

using Rows = std::span<const Grid::Row>;

bool isValue(std::string_view cell) {
    return readNumber(cell).any() || readDate(cell).any();
}

bool hasValues(const Grid::Row& row) {
    return std::ranges::any_of(row.cells, isValue);
}

/// Of the first rows, the one with the most words. One that names a time comes first.
std::size_t headerIndex(Rows rows) {
    constexpr std::size_t kSearched = 50;
    const auto merit = [](const Grid::Row& row) {
        const auto words = std::ranges::count_if(
            row.cells, [](std::string_view cell) { return !meansMissing(cell) && !isValue(cell); });
        const bool namesTime = std::ranges::any_of(
            row.cells, [](std::string_view cell) { return timeWordOf(cell) != TimeWord::None; });
        return std::pair(namesTime && words > 1, words);
    };
    const Rows first = rows.first(std::min(rows.size(), kSearched));
    const auto header = std::ranges::max_element(first, {}, merit);
    if (header == first.end() || header->cells.size() < 2 || merit(*header).second == 0) {
        throw InputError(
            "There is no row of headings. The file needs one, with its columns separated by "
            "commas, "
            "semicolons or tabs.");
    }
    return header - first.begin();
}

struct DatedRow {
    int day;
    Grid::Row row;
};

/// Sorted by day. A row without a time is left out if it is plainly no measurement.
std::vector<DatedRow> datedRows(Rows rows, const TimeColumn& time, const Grid::Row& header,
                                std::vector<std::string>& notes) {
    constexpr std::size_t kListed = 10;
    std::vector<DatedRow> dated;
    std::vector<std::string> skipped;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Grid::Row& row = rows[i];
        if (const auto day = time.days[i]) {
            if (row.cells.size() > header.cells.size() &&
                readNumber(row[header.cells.size()]).any()) {
                throw InputError(
                    "Line {} has {} cells, but there are {} headings. Add the missing heading, or "
                    "put numbers with a comma in quotes.",
                    row.line, row.cells.size(), header.cells.size());
            }
            dated.push_back({*day, row});
            continue;
        }
        std::vector<std::string> when;
        for (const std::size_t column : time.columns) when.emplace_back(row[column]);
        const bool hasNumbers = std::ranges::any_of(
            row.cells, [](std::string_view cell) { return readNumber(cell).any(); });
        const bool unlabelledTotal = i + 1 == rows.size() && joined(when, "").empty();
        if (hasNumbers && !unlabelledTotal && !isSummaryLabel(row[0]) && !isSummaryLabel(when[0])) {
            throw InputError("{} on line {} is not a {}. Correct it, or remove the row.",
                             inQuotes(joined(when, " ")), row.line,
                             time.calendar == Calendar::Dates ? "date" : "whole day number");
        }
        if (skipped.size() <= kListed) {
            skipped.push_back(skipped.size() < kListed ? std::to_string(row.line) : "and more");
        }
    }
    if (!skipped.empty()) {
        notes.push_back(fmt::format("Totals or remarks are left out: line {}.", joined(skipped)));
    }
    std::ranges::stable_sort(dated, {}, &DatedRow::day);
    return dated;
}

void requireOneRowADay(const std::vector<DatedRow>& rows, Calendar calendar) {
    if (rows.empty()) throw InputError("There are no rows of data below the headings.");
    if (const auto twice = std::ranges::adjacent_find(rows, {}, &DatedRow::day);
        twice != rows.end()) {
        throw InputError(
            "Lines {} and {} are both for {}{}. Keep one row for each day, and one reactor in each "
            "column.",
            twice->row.line, std::next(twice)->row.line, calendar == Calendar::Dates ? "" : "day ",
            formatDay(twice->day, calendar));
    }
    if (rows.back().day - rows.front().day >= kLongestLogDays) {
        throw InputError(
            "The rows run from {} (line {}) to {} (line {}), and the limit is {} days. Check those "
            "lines.",
            formatDay(rows.front().day, calendar), rows.front().row.line,
            formatDay(rows.back().day, calendar), rows.back().row.line, kLongestLogDays);
    }
}

/// Every headed column but the time. A heading that repeats is numbered, so that each can be named.
std::vector<ColumnSource> columnSources(const Grid::Row& header,
                                        const std::vector<std::string>& units,
                                        const TimeColumn& time, std::vector<std::string>& notes) {
    std::vector<ColumnSource> sources;
    std::map<std::string_view, int> seen;
    for (std::size_t i = 0; i < header.cells.size(); ++i) {
        if (header[i].empty() || std::ranges::count(time.columns, i) > 0) continue;
        std::string name(header[i]);
        if (const int count = ++seen[header[i]]; count > 1) {
            name += fmt::format(" #{}", count);
            notes.push_back(fmt::format("The heading {} repeats. Column {} is named {}.",
                                        inQuotes(header[i]), i + 1, inQuotes(name)));
        }
        sources.push_back({i, {.name = name, .unit = units[i]}});
    }
    return sources;
}

}  // namespace

Table readTable(std::string text, const ReadOptions& options, std::vector<std::string>& notes) {
    if (text.find('\0') != std::string::npos) {
        throw InputError("This is not a text file. If it is a workbook, save its sheet as CSV.");
    }
    const Grid grid(std::move(text));
    const std::size_t headerAt = headerIndex(grid.rows());
    const Grid::Row& header = grid.rows()[headerAt];
    if (headerAt > 0) {
        notes.push_back(fmt::format("The headings are on line {}. What is above them is left out.",
                                    header.line));
    }
    Rows body = Rows(grid.rows()).subspan(headerAt + 1);
    if (body.empty()) throw InputError("There are no rows of data below the headings.");

    std::vector<std::string> units(header.cells.size());
    std::ranges::transform(header.cells, units.begin(), unitOf);
    if (!hasValues(body.front()) && std::ranges::any_of(body.front().cells, isUnit)) {
        for (std::size_t i = 0; i < units.size(); ++i) {
            if (!body.front()[i].empty()) units[i] = bareUnit(body.front()[i]);
        }
        body = body.subspan(1);
    }

    const TimeColumn time = readTime(header, units, body, options.dateOrder);
    const std::vector<DatedRow> dated = datedRows(body, time, header, notes);
    requireOneRowADay(dated, time.calendar);
    if (dated.size() * header.cells.size() > Grid::kMostCells) {
        throw InputError("There are more than {} cells, which is the limit.", Grid::kMostCells);
    }

    Table table{.calendar = time.calendar};
    std::vector<Grid::Row> rows;
    for (const auto& [day, row] : dated) {
        table.days.push_back(day);
        rows.push_back(row);
    }
    table.columns = readNumberColumns(columnSources(header, units, time, notes), rows,
                                      grid.separator(), options.decimalMark, notes);
    table.synthetic = std::erase_if(table.columns, [](const Column& column) {
                          return column.name == Table::kSyntheticColumn &&
                                 std::ranges::count(column.values, 1.0) > 0;
                      }) > 0;
    return table;
}

}  // namespace digestwin
