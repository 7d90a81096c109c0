#pragma once

#include <memory>

#include "core/parameter.h"
#include "core/random.h"
#include "learn/forecast/sequences.h"

namespace digestwin {

/// The window, the training of the networks, and the weights of the physics terms.
const ParameterTable& networkParameters();

struct NetworkSettings {
    // Each reads the keys of networkParameters().
    static NetworkSettings plain(const ParameterSet& parameters);
    static NetworkSettings physicsGuided(const ParameterSet& parameters);

    int units;
    int windowDays;
    int epochs;
    int patience;
    double learningRate;
    Penalties penalties;
};

/// A baseline that is fitted already, and an LSTM's correction to it.
///
/// On persistence and without penalties, this is the plain LSTM forecaster. With them, it is the
/// physics-guided residual network. It learns from the last 2000 days at most, and stops early on
/// the last sixth of those. It needs the neural module.
class RecurrentForecaster final : public Forecaster {
public:
    static constexpr const char* kKind = "recurrent";

    RecurrentForecaster(std::shared_ptr<const Forecaster> baseline, const NetworkSettings& settings,
                        const RandomStream& random);
    explicit RecurrentForecaster(const SavedModel& saved);

    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] Path forecast(const LogView& view) const override;

    /// The baseline's SHAP values, and Shapley values of the correction with each column's whole
    /// window as one player, which is absent when it stays at its recent level.
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;

    [[nodiscard]] SavedModel save() const override;

    [[nodiscard]] int units() const { return network_.units; }
    [[nodiscard]] int windowDays() const { return encoder_.windowDays(); }
    [[nodiscard]] const std::vector<Loss>& epochs() const { return epochs_; }

    /// The gates and the cell state at each step of the forecast from `view`.
    [[nodiscard]] GateTrace trace(const LogView& view) const;

private:
    /// What `fit` needs, and a loaded model lacks.
    struct Recipe {
        NetworkSettings settings;
        RandomStream random;
    };

    [[nodiscard]] Sequences sequenceOf(const LogView& view, const Path& baseline) const;

    std::shared_ptr<const Forecaster> baseline_;
    std::unique_ptr<Recipe> recipe_;
    SequenceEncoder encoder_;
    Network network_;
    double scale_ = 1;  ///< The gas that an answer of 1 stands for.
    std::vector<Loss> epochs_;
};

}  // namespace digestwin
