#pragma once

#include "core/figure.h"

// Every figure of a result, for its report and for "Export all".
namespace digestwin {

struct Findings;
struct SimulationResult;
struct TrainingResult;

/// Each quantity, with the telling ones first, and then the energy.
std::vector<Figure> allFiguresOf(const SimulationResult& result);

/// Of those that the window offers a choice of, the first.
std::vector<Figure> allFiguresOf(const TrainingResult& result);

std::vector<Figure> allFiguresOf(const Findings& findings);

}  // namespace digestwin
