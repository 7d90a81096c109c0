#pragma once

#include "core/figure.h"
#include "studies/training_result.h"

namespace digestwin {

/// Observed against predicted over time, with any interval; parity; residuals over time, and their
/// histogram; SHAP; and loss.
std::vector<Figure> figuresOf(const TrainingResult& result);

Figure parityFigure(const std::vector<double>& observed, const std::vector<double>& predicted,
                    const Axis& target);
Figure histogramFigure(const std::vector<double>& observed, const std::vector<double>& predicted,
                       const std::string& unit);

/// XGBoost's error by round. It is drawn while training runs, so it needs no result.
Figure lossFigure(std::span<const Loss> losses, const std::string& unit, bool synthetic);

}  // namespace digestwin
