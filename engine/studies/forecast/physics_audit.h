#pragma once

#include <cmath>

#include "core/sheet.h"
#include "learn/forecast/training_range.h"
#include "studies/forecast/options.h"

namespace digestwin {

/// Sets forecasts beside their ceiling, the plant's stability and the training range, day by day.
class PhysicsAudit {
public:
    PhysicsAudit(const ForecastOptions& options, const DailyLog& log);

    /// The forecast from `origin` of `lead` days later, by a model that learnt within `range`.
    void add(int origin, int lead, double forecast, const TrainingRange& range);

    /// `ceiling`, `above_ceiling`, `corrected`, `vfa_alk` and `outside_training`. A day without a
    /// ceiling is neither flagged nor corrected.
    [[nodiscard]] std::vector<Column> columns() const;

    [[nodiscard]] Sheet sheet() const;

private:
    struct Day {
        int row;
        double forecast;
        double ceiling;
        double vfaOverAlkalinity;
        std::vector<std::string> outside;

        [[nodiscard]] double corrected() const { return std::fmin(forecast, ceiling); }
    };

    [[nodiscard]] std::string finding() const;

    const ForecastOptions& options_;
    const DailyLog& log_;
    std::vector<Day> days_;
};

/// "Methane ceiling" or "Biogas ceiling", from the label of a result's target.
std::string ceilingLabel(std::string_view targetLabel);

}  // namespace digestwin
