#pragma once

#include "core/figure.h"

namespace digestwin {

/// A row for each point, bar or cell, under the titles of the axes, as CsvWriter writes it.
std::string toCsv(const Figure& figure);

}  // namespace digestwin
