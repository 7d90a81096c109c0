#pragma once

#include "core/figure.h"
#include "studies/training_result.h"

namespace digestwin {

/// The figures of whichever of these a result has: the split, the leaderboard, the physics audit,
/// tree importance, the networks' epochs and studies, the co-digestion models, and a surrogate's
/// stress tests.
std::vector<Figure> evidenceFiguresOf(const TrainingResult& result);

}  // namespace digestwin
