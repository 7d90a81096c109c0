#pragma once

#include "core/figure.h"
#include "studies/training_result.h"

// Views of a result's SHAP values.
namespace digestwin {

/// The mean size of the ten largest.
Figure shapFigure(const TrainingResult& result);

/// Every explained day of the ten largest, coloured by the third of its values that the feature is
/// in.
Figure beeswarmFigure(const TrainingResult& result);

/// A feature's SHAP value against its own value. `feature` is a place in Explanation::features.
Figure dependenceFigure(const TrainingResult& result, std::size_t feature);

/// From the base value to one day's prediction. `row` is a place in Explanation::testRows.
Figure waterfallFigure(const TrainingResult& result, std::size_t row);

}  // namespace digestwin
