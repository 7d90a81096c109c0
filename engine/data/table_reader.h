#pragma once

#include <string>
#include <vector>

#include "core/table.h"
#include "data/read_options.h"

namespace digestwin {

inline constexpr int kLongestLogDays = 100'000;

/// Reads delimited UTF-8 text with one row a day, as docs/data.md describes, and adds to `notes`
/// what it left out. It never guesses: text that can be read in two ways throws InputError.
Table readTable(std::string text, const ReadOptions& options, std::vector<std::string>& notes);

}  // namespace digestwin
