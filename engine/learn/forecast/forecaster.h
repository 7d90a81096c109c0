#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "learn/forecast/log_view.h"
#include "learn/saved_model.h"

namespace digestwin {

/// The forecasts of each day after an origin, up to the horizon.
using Path = std::vector<double>;

/// One feature's part in a forecast.
struct Contribution {
    std::string feature;
    double shap = 0;
    double value = kMissing;  ///< Of the feature, where one number says it.
    std::string unit;         ///< Of `value`.
};

/// A forecast as a sum of `base` and SHAP values.
struct ExplainedForecast {
    double base = 0;
    std::vector<Contribution> parts;

    /// Joins a part of the same name, if there is one.
    void add(Contribution part);

    /// Adds the part that keeps the sum from being negative.
    void floorAtZero();
};

/// Forecasts the target after the origin of a view, which knows the target on some day. Gas is
/// never forecast below zero.
class Forecaster {
public:
    virtual ~Forecaster() = default;

    virtual void fit(const LogView& history, const Monitor& monitor) = 0;
    [[nodiscard]] virtual Path forecast(const LogView& view) const = 0;

    /// The forecast at the horizon. Every view of one log gives the same features.
    [[nodiscard]] virtual ExplainedForecast explain(const LogView& view) const = 0;

    [[nodiscard]] virtual SavedModel save() const = 0;
};

/// The last known value: what every other forecaster has to beat.
class Persistence final : public Forecaster {
public:
    static constexpr const char* kKind = "persistence";

    Persistence() = default;
    explicit Persistence(const SavedModel& saved);

    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] Path forecast(const LogView& view) const override;
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override { return {kKind, {usual_}}; }

private:
    double usual_ = 0;
};

/// Calls visit(outcomes, view) for each origin of `history` from `firstOrigin` on, and each
/// reactor, in order of time, if the view has a target to start from. `outcomes` is that reactor's
/// view from the end of the history.
template <class Visit>
void forEachPastOrigin(const LogView& history, int firstOrigin, const Visit& visit) {
    const std::vector<LogView> reactors = history.withSiblings();
    for (int origin = std::max(0, firstOrigin); origin < history.origin(); ++origin) {
        for (const LogView& outcomes : reactors) {
            const LogView view = outcomes.rewoundTo(origin);
            if (!std::isnan(view.lastTarget())) visit(outcomes, view);
        }
    }
}

}  // namespace digestwin
