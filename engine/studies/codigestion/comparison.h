#pragma once

#include "studies/forecast/leaderboard.h"

namespace digestwin {

/// Adds what the tournament's Gompertz models show: `calibration`, `shares`, and if the fold
/// ensembles ran, `learners`, `comparison` and `comparison-days`.
void recordCodigestion(const Tournament& tournament, const Scorer& scorer, TrainingResult& result);

/// The stacked shares, and the three models over time and against the observed gas.
std::vector<Figure> codigestionFiguresOf(const TrainingResult& result);

}  // namespace digestwin
