#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "core/source.h"
#include "core/table.h"

namespace digestwin {

enum class DateOrder : std::uint8_t { Detect, DayFirst, MonthFirst, YearFirst };
enum class DecimalMark : std::uint8_t { Detect, Point, Comma };

/// The user's word on how a file is written. What is left empty is detected.
struct ReadOptions {
    DateOrder dateOrder = DateOrder::Detect;
    DecimalMark decimalMark = DecimalMark::Detect;
    std::string encoding;
    std::vector<std::string> sheets;
    std::optional<std::vector<std::string>> timeColumns;  ///< An empty list says there is no time.

    bool operator==(const ReadOptions&) const = default;
};

/// A column as the file has it. A cell that is no number is missing, and its text is kept.
struct RawColumn : Column {
    struct Text {
        std::uint32_t row = 0;
        std::uint32_t label = 0;
    };

    std::vector<std::string> labels;  ///< The first few hundred different texts.
    std::vector<Text> texts;
    std::string sample;  ///< The first cells, for a preview.
    bool time = false;   ///< It gives the time, or a part of it, and has no values.
    bool text = false;   ///< Few of its cells, if any, are numbers.
};

/// The rows of a file that hold measurements, in the file's order, before any role is known.
struct RawTable {
    static constexpr std::size_t kMostRows = 10'000'000;
    static constexpr std::size_t kMostColumns = 2000;
    static constexpr std::size_t kMostCells = 250'000'000;

    /// The column that says which sheet a row is from, where sheets cover the same days.
    static constexpr const char* kSheetColumn = "Sheet";

    std::optional<Calendar> calendar;         ///< None if the file gives no time.
    DateOrder dateOrder = DateOrder::Detect;  ///< As it was read, unless no date needed one.
    std::vector<double> times;                ///< In days, with the time of day as the fraction.
    std::vector<int> lines;
    std::vector<RawColumn> columns;
    std::vector<std::string> notes;
    bool synthetic = false;
};

/// The one reader, of delimited text and xlsx, as docs/data.md describes. It never guesses: what
/// can be read in two ways throws a Question.
RawTable readRawTable(const Source& source, const ReadOptions& options = {},
                      const Monitor& monitor = {});

/// The headings alone, which tell that a file is next week's copy of another.
std::vector<std::string> headingsOf(const Source& source);

/// Empty unless the source is a workbook.
std::vector<std::string> sheetsOf(const Source& source);

}  // namespace digestwin
