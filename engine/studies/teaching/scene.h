#pragma once

#include <optional>

#include "core/figure.h"
#include "studies/simulation.h"
#include "studies/training_result.h"

namespace digestwin {

/// All that a lesson's sliders act on: a plant, and perhaps a model that learns from it.
struct Scene {
    Scenario scenario;
    std::optional<ParameterSet> learner;  ///< Of learnerParameters().

    /// Where events change a parameter, its slider stands for the value just after this day.
    int sliderDay = 0;

    // Each throws InputError for a key that neither has, and `set` for a value that does not fit.
    [[nodiscard]] const Parameter& describe(const std::string& key) const;
    [[nodiscard]] double operator[](const std::string& key) const;
    void set(const std::string& key, double value);

    /// The names of what can be plotted, apart from the run's quantities.
    [[nodiscard]] std::vector<std::string> specialPlots() const;

    bool operator==(const Scene&) const = default;
};

struct SceneResult {
    Scene scene;
    SimulationResult twin;
    std::optional<TrainingResult> model;
};

/// Throws Cancelled, or InputError if the run stalls.
SceneResult play(const Scene& scene, const Monitor& monitor = {});

/// `plot` is the key of a quantity, or one of the special plots. A plot of the plant also shows
/// `before` faintly, if that is given. Throws InputError if there is no such plot.
Figure plotOf(const SceneResult& result, const std::string& plot, int day,
              const SceneResult* before = nullptr);

}  // namespace digestwin
