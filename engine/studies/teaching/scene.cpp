#include "studies/teaching/scene.h"

#include <algorithm>

#include "core/named.h"
#include "studies/explanation_figures.h"
#include "studies/simulation_figures.h"
#include "studies/teaching/learner.h"
#include "studies/teaching/rate_curves.h"
#include "studies/training_figures.h"
#include "studies/twin/slider_edit.h"
#include "studies/twin/whole_run.h"

namespace digestwin {
namespace {

constexpr std::string_view kDependence = "SHAP against ";

bool isLearners(const std::string& key) {
    return std::ranges::count(learnerParameters(), key, &Parameter::key) > 0;
}

std::optional<Figure> modelPlotOf(const TrainingResult& model, const std::string& plot) {
    const Explanation& explanation = model.explanation;
    if (plot == "beeswarm") return beeswarmFigure(model);
    if (plot == "waterfall") return waterfallFigure(model, explanation.testRows.size() - 1);
    if (plot.starts_with(kDependence)) {
        const std::string& feature =
            named(explanation.features, plot.substr(kDependence.size()), std::identity(), "input");
        return dependenceFigure(model, &feature - explanation.features.data());
    }
    for (Figure& figure : figuresOf(model)) {
        if (figure.id == plot) return std::move(figure);
    }
    return std::nullopt;
}

}  // namespace

const Parameter& Scene::describe(const std::string& key) const {
    if (learner && isLearners(key)) return learner->describe(key);
    return scenario.parameters.describe(key);
}

double Scene::operator[](const std::string& key) const {
    return learner && isLearners(key) ? (*learner)[key] : scenario.valueAfter(key, sliderDay);
}

void Scene::set(const std::string& key, double value) {
    if (learner && isLearners(key)) {
        learner->set(key, value);
        return;
    }
    Scenario next = scenario;
    setValueAfter(next, key, sliderDay, value);
    next.validate();
    scenario = std::move(next);
}

std::vector<std::string> Scene::specialPlots() const {
    std::vector<std::string> names;
    if (hasRateCurves(*scenario.model)) names = {"monod", "haldane"};
    if (learner) {
        names.insert(names.end(), {"prediction", "parity", "residuals", "histogram", "shap",
                                   "beeswarm", "waterfall"});
    }
    return names;
}

SceneResult play(const Scene& scene, const Monitor& monitor) {
    SceneResult result{scene, simulateWhole(scene.scenario, monitor)};
    if (scene.learner) result.model = trainLearner(result.twin, *scene.learner, monitor);
    return result;
}

Figure plotOf(const SceneResult& result, const std::string& plot, int day,
              const SceneResult* before) {
    std::vector<std::string> names = result.scene.specialPlots();
    for (const Quantity& quantity : result.twin.run.quantities) names.push_back(quantity.key);
    if (!result.model || !plot.starts_with(kDependence))
        std::ignore = named(names, plot, std::identity(), "plot");

    const bool changed = before != nullptr && before->scene.scenario != result.scene.scenario;
    const SimulationResult* earlier = changed ? &before->twin : nullptr;
    if (result.twin.run.find(plot) != nullptr) {
        Figure figure = figureOf(result.twin, plot, {earlier});
        for (Series& series : figure.series) {
            if (series.reference)
                series.name = series.name.substr(0, series.name.rfind(',')) + ", before";
        }
        return figure;
    }
    if (result.model) {
        if (auto figure = modelPlotOf(*result.model, plot)) return *std::move(figure);
    }
    return rateFigure(result.twin, plot == "monod" ? RateLaw::Monod : RateLaw::Haldane, day,
                      earlier);
}

}  // namespace digestwin
