#include "studies/training_figures.h"

#include <algorithm>

#include "studies/explanation_figures.h"

namespace digestwin {

namespace {

constexpr const char* kResidual = "Observed \u2212 predicted";

std::vector<double> residualsOf(std::vector<double> observed,
                                const std::vector<double>& predicted) {
    std::ranges::transform(observed, predicted, observed.begin(), std::minus());
    return observed;
}

}  // namespace

Figure parityFigure(const std::vector<double>& observed, const std::vector<double>& predicted,
                    const Axis& target) {
    return {.id = "parity",
            .title = "Parity",
            .x = {target.label + ", observed", target.unit},
            .y = {"Predicted", target.unit},
            .series = {{"Predicted", observed, predicted, Mark::Points}},
            .guides = {{Guide::Kind::Diagonal}}};
}

Figure histogramFigure(const std::vector<double>& observed, const std::vector<double>& predicted,
                       const std::string& unit) {
    return {.id = "histogram",
            .title = "Histogram of residuals",
            .x = {kResidual, unit},
            .y = {.label = "Test days", .fromZero = true},
            .series = {histogramOf(residualsOf(observed, predicted))},
            .guides = {{Guide::Kind::Vertical, 0}}};
}

std::vector<Figure> figuresOf(const TrainingResult& result) {
    const Axis time = Axis::time(result.calendar);

    std::vector<Figure> figures{
        {.id = "prediction",
         .title = "Observed and predicted",
         .x = time,
         .y = {result.targetLabel, result.unit},
         .series = {lineOverDays("Observed", result.testDays, result.observed, 0),
                    lineOverDays("Predicted", result.testDays, result.predicted, 1)}},
        parityFigure(result.observed, result.predicted, {result.targetLabel, result.unit}),
        {.id = "residuals",
         .title = "Residuals over time",
         .x = time,
         .y = {kResidual, result.unit},
         .series = {{"Residual",
                     {result.testDays.begin(), result.testDays.end()},
                     residualsOf(result.observed, result.predicted),
                     Mark::Points}},
         .guides = {{Guide::Kind::Horizontal, 0}}},
        histogramFigure(result.observed, result.predicted, result.unit),
    };
    if (result.details.size() >= 2) {
        std::vector<Series>& series = figures.front().series;
        series.insert(series.begin(),
                      areaOverDays("90 % interval", result.testDays, result.details[0].values,
                                   result.details[1].values, 1));
    }
    for (Figure& figure : figures) figure = result.labelled(std::move(figure));
    figures.push_back(shapFigure(result));

    figures.push_back(lossFigure(result.losses, result.unit, result.synthetic));
    figures.back().caption = result.title;

    return figures;
}

Figure lossFigure(std::span<const Loss> losses, const std::string& unit, bool synthetic) {
    Series training{.name = "Training"};
    Series validation{.name = "Validation", .colour = 1};
    for (const Loss& loss : losses) {
        training.x.push_back(loss.round);
        training.y.push_back(loss.training);
        validation.y.push_back(loss.validation);
    }
    validation.x = training.x;
    return {.id = "loss",
            .title = "XGBoost loss",
            .x = {"Round"},
            .y = {.label = "RMSE", .unit = unit, .fromZero = true},
            .series = {training, validation},
            .synthetic = synthetic};
}

}  // namespace digestwin
