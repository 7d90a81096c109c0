#include "data/reading/text_table.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "data/reading/column_reader.h"
#include "data/reading/headings.h"
#include "data/reading/layout.h"
#include "data/reading/numbers.h"
#include "data/reading/time_reader.h"

namespace digestwin {
namespace {

/// At least as many as there are rows, so that the limits can be checked before any is read.
std::size_t linesIn(std::string_view text) {
    const char ending =
        text.substr(0, 1U << 20U).find('\n') == std::string_view::npos ? '\r' : '\n';
    std::size_t lines = 1;
    for (auto at = text.find(ending); at != std::string_view::npos; at = text.find(ending, at + 1))
        ++lines;
    return lines;
}

bool hasNumbers(const Row& row) {
    return std::ranges::any_of(row.cells,
                               [](const Cell& cell) { return readNumber(cell.text).any(); });
}

/// Sorts the rows below the headings into measurements, and totals or remarks.
class Body {
public:
    Body(const Layout& layout, char separator, const ReadOptions& options, std::size_t expectedRows)
        : layout_(layout),
          separator_(separator),
          time_(layout.columns, layout.sample, options.timeColumns) {
        for (std::size_t i = 0; i < layout.columns.size(); ++i) {
            if (layout.columns[i].name.empty() || std::ranges::count(time_.columns(), i) > 0)
                continue;
            readers_.emplace_back(i, ColumnReader(layout.columns[i], expectedRows));
        }
    }

    void add(const Row& row) {
        // Only the last row can be totals without a label.
        if (untimedLine_ && hasNumbers(row))
            throw InputError("Line {} has no time. Add it, or remove the row.", *untimedLine_);
        const bool measured = time_.calendar()
                                  ? time_.add(row)
                                  : hasNumbers(row) && !isSummaryLabel(row[0]) && time_.add(row);
        if (!measured) {
            skip(row);
            return;
        }
        if (row.cells.size() > layout_.columns.size()) requireAligned(row);
        lines_.push_back(row.line);
        for (auto& [column, reader] : readers_)
            reader.add(column < row.cells.size() ? row.cells[column] : Cell());
    }

    RawTable finish(const ReadOptions& options) {
        if (lines_.empty()) throw InputError("There are no rows of data below the headings.");
        const DateOrder order = time_.settle(options.dateOrder, lines_);
        RawTable table{.calendar = time_.calendar(),
                       .dateOrder = order,
                       .times = time_.finish(order, lines_),
                       .columns = layout_.columns,
                       .notes = layout_.notes};
        if (!skipped_.empty())
            table.notes.push_back(
                fmt::format("Totals or remarks are left out: line {}.", joined(skipped_)));
        if (!table.calendar)
            table.notes.emplace_back("No column gives the time, so the rows are only numbered.");
        MarkEvidence evidence;
        for (const auto& [column, reader] : readers_) {
            evidence.point += reader.evidence().point;
            evidence.comma += reader.evidence().comma;
        }
        for (auto& [column, reader] : readers_) {
            table.columns[column] =
                reader.finish(options.decimalMark, evidence, separator_, lines_, table.notes);
        }
        for (const std::size_t column : time_.columns()) table.columns[column].time = true;
        std::erase_if(table.columns, [](const RawColumn& column) { return column.name.empty(); });
        table.synthetic = std::erase_if(table.columns, [](const RawColumn& column) {
                              return column.name == Table::kSyntheticColumn &&
                                     std::ranges::count(column.values, 1.0) > 0;
                          }) > 0;
        table.lines = std::move(lines_);
        return table;
    }

private:
    void skip(const Row& row) {
        constexpr std::size_t kListed = 10;
        std::vector<std::string> when;
        for (const std::size_t column : time_.columns()) when.emplace_back(row[column]);
        if (!when.empty() && hasNumbers(row) && !isSummaryLabel(row[0]) &&
            !isSummaryLabel(when.front())) {
            if (!joined(when, "").empty()) {
                throw InputError("{} on line {} is not a {}. Correct it, or remove the row.",
                                 inQuotes(joined(when, " ")), row.line,
                                 time_.calendar() == Calendar::Dates ? "date" : "day number");
            }
            untimedLine_ = row.line;
        }
        if (skipped_.size() <= kListed)
            skipped_.push_back(skipped_.size() < kListed ? std::to_string(row.line) : "and more");
    }

    /// A number with a bare comma in it moves the rest of its row into the wrong columns.
    void requireAligned(const Row& row) const {
        const auto couldBeSplit = [](const Cell& left, const Cell& right) {
            return !std::isnan(left.plain) && left.decimals == 0 && !std::isnan(right.plain);
        };
        const bool numberBeyond = readNumber(row[layout_.columns.size()]).any();
        const bool shifted = separator_ == ',' &&
                             (numberBeyond || row.cells.size() > layout_.usualWidth) &&
                             std::ranges::adjacent_find(row.cells, couldBeSplit) != row.cells.end();
        if (!shifted && !numberBeyond) return;
        throw InputError(
            "Line {} has {} cells, but there are {} headings. Add the missing heading, or put "
            "numbers with a comma in quotes.",
            row.line, row.cells.size(), layout_.columns.size());
    }

    const Layout& layout_;
    char separator_;
    TimeReader time_;
    std::vector<std::pair<std::size_t, ColumnReader>> readers_;
    std::vector<int> lines_;
    std::vector<std::string> skipped_;
    std::optional<int> untimedLine_;
};

}  // namespace

RawTable readTextTable(std::string_view text, char separator, const ReadOptions& options,
                       const Monitor& monitor) {
    constexpr std::size_t kSpareLines = 200;  // For titles, headings and totals.
    const std::size_t lines = linesIn(text);
    if (lines > RawTable::kMostRows + kSpareLines) {
        throw InputError("There are {} lines, and the limit is {} rows. Split the file.", lines,
                         RawTable::kMostRows);
    }
    Scanner scanner(text, separator);
    const Layout layout(scanner);
    if (layout.columns.empty()) {
        throw InputError(
            "There is no row of headings. The file needs one, with its columns separated by "
            "commas, semicolons or tabs.");
    }
    if (lines * layout.columns.size() > RawTable::kMostCells) {
        throw InputError(
            "There are {} lines of {} columns, and the limit is {} cells. Split the file.", lines,
            layout.columns.size(), RawTable::kMostCells);
    }

    Body body(layout, separator, options, lines);
    for (const Row& row : layout.sample) body.add(row);
    constexpr std::size_t kCellsPerReport = 1'000'000;
    std::size_t cells = 0;
    for (Row row; scanner.next(row);) {
        body.add(row);
        cells += layout.columns.size();
        if (cells < kCellsPerReport) continue;
        monitor.report("Reading", scanner.fractionRead());
        cells = 0;
    }
    return body.finish(options);
}

bool holdsTable(std::string_view text, char separator) {
    Scanner scanner(text, separator);
    return Layout(scanner).hasValues();
}

std::vector<std::string> headingsIn(std::string_view text, char separator) {
    Scanner scanner(text, separator);
    const Layout layout(scanner);
    std::vector<std::string> names(layout.columns.size());
    std::ranges::transform(layout.columns, names.begin(), &RawColumn::name);
    return names;
}

}  // namespace digestwin
