#pragma once

#include "data/raw_table.h"

// A table in delimited UTF-8 text, which is also the form that a workbook's sheet is put in.
namespace digestwin {

/// In one pass over the text, after a look at its first rows.
RawTable readTextTable(std::string_view text, char separator, const ReadOptions& options,
                       const Monitor& monitor);

/// Whether there are headings, with values below them.
bool holdsTable(std::string_view text, char separator);

/// Empty if there are none.
std::vector<std::string> headingsIn(std::string_view text, char separator);

}  // namespace digestwin
