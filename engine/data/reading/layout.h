#pragma once

#include "data/raw_table.h"
#include "data/reading/scanner.h"

namespace digestwin {

/// What the first rows of a table tell: where its headings are, and what they say.
struct Layout {
    /// Takes those rows from the scanner.
    explicit Layout(Scanner& scanner);

    std::vector<RawColumn> columns;  ///< Empty if there are no headings. One without has no name.
    std::vector<Row> sample;     ///< The rows that were taken from below the headings and units.
    std::size_t usualWidth = 0;  ///< In cells, with the empty ones at the end of a row.
    std::vector<std::string> notes;

    [[nodiscard]] bool hasValues() const;
};

}  // namespace digestwin
