#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/table.h"

namespace digestwin {

struct Cell {
    std::string_view text;  ///< Trimmed and unquoted.
    /// The value, if the text is digits, with any sign and decimal point. Most cells are, and
    /// parsing them finds their end as well.
    double plain = kMissing;
    std::size_t decimals = 0;
};

struct Row {
    int line = 0;
    std::vector<Cell> cells;

    std::string_view operator[](std::size_t column) const {
        return column < cells.size() ? cells[column].text : std::string_view();
    }

    /// Up to the last cell that is not empty.
    [[nodiscard]] std::size_t filledWidth() const;
};

/// Walks delimited text row by row, as RFC 4180 has it. Cells last as long as the text and this.
class Scanner {
public:
    Scanner(std::string_view text, char separator) : text_(text), separator_(separator) {}

    /// Skips empty rows, and is false at the end. Throws InputError for a quote that never closes,
    /// and for too many columns.
    bool next(Row& row);

    [[nodiscard]] double fractionRead() const {
        return static_cast<double>(at_) / static_cast<double>(text_.size() + 1);
    }

private:
    [[nodiscard]] bool endsCell(std::size_t at) const {
        return at >= text_.size() || text_[at] == separator_ || text_[at] == '\n' ||
               text_[at] == '\r';
    }

    bool takePlainNumber(Cell& cell);
    std::string_view takeText();
    std::string_view quotedText();

    std::string_view text_;
    char separator_;
    std::size_t at_ = 0;
    int line_ = 1;
    std::deque<std::string> unescaped_;
};

/// A tab, semicolon, bar or comma: the one that splits the first lines most evenly.
char separatorOf(std::string_view text);

}  // namespace digestwin
