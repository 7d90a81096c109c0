#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/table.h"
#include "data/grid.h"
#include "data/read_options.h"

namespace digestwin {

/// A column to read: where its cells are, and the name and unit that it is to have.
struct ColumnSource {
    std::size_t index = 0;
    Column column;
};

/// Reads the columns that mostly hold numbers, and notes the cells and columns that it leaves out.
///
/// A cell such as "1,204" takes its decimal mark from the other cells of its column, or else of the
/// file. Throws InputError if they do not settle it.
std::vector<Column> readNumberColumns(std::vector<ColumnSource> sources,
                                      std::span<const Grid::Row> rows, char separator,
                                      DecimalMark mark, std::vector<std::string>& notes);

}  // namespace digestwin
