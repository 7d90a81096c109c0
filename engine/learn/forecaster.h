#pragma once

#include <string>
#include <vector>

#include "core/monitor.h"
#include "learn/log_view.h"
#include "learn/saved_model.h"

namespace digestwin {

/// A forecast as a sum: `base`, and a SHAP value for each name.
struct ExplainedForecast {
    double base = 0;
    std::vector<std::string> names;
    std::vector<double> values;
};

/// Forecasts the target one horizon after the origin of a view, which knows the target on some day.
class Forecaster {
public:
    virtual ~Forecaster() = default;

    virtual void fit(const LogView& history, const Monitor& monitor) = 0;
    [[nodiscard]] virtual double forecast(const LogView& view) const = 0;
    [[nodiscard]] virtual ExplainedForecast explain(const LogView& view) const = 0;
    [[nodiscard]] virtual SavedModel save() const = 0;
};

/// The last known value: what every other forecaster has to beat.
class Persistence final : public Forecaster {
public:
    static constexpr const char* kKind = "persistence";

    Persistence() = default;

    explicit Persistence(const SavedModel& saved) {
        saved.require(saved.numbers.size() == 1);
        usual_ = saved.numbers.front();
    }

    [[nodiscard]] SavedModel save() const override { return {kKind, {usual_}}; }

    void fit(const LogView& history, const Monitor& /*monitor*/) override {
        usual_ = history.target().mean(history.origin(), history.origin() + 1);
    }

    [[nodiscard]] double forecast(const LogView& view) const override {
        return view.target().latest();
    }

    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override {
        return {usual_, {view.target().name() + ", last known"}, {forecast(view) - usual_}};
    }

private:
    double usual_ = 0;
};

}  // namespace digestwin
