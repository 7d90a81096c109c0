#pragma once

#include "core/figure.h"
#include "studies/project/run_record.h"

namespace digestwin {

/// Runs side by side: their results, and each setting in which they differ. The first row has the
/// headings, and the first cell of a row says what it is.
std::vector<std::vector<std::string>> comparisonRows(std::span<const RunRecord> runs);

/// The methane or the predictions of each run that shares its axes with the first.
Figure comparisonFigure(std::span<const RunRecord> runs);

}  // namespace digestwin
