#pragma once

#include <vector>

#include "learn/forecast/forecaster.h"

namespace digestwin {

/// The rows with an observed target, whose origin knows one from the month before it.
std::vector<int> forecastableRows(const DailyLog& log);

/// The days between two refits.
struct Fold {
    std::vector<int> rows;  ///< Those that are scored, in order.
    int firstOrigin = 0;    ///< A model is fitted on what was known here,
    int endOrigin = 0;      ///< and serves every origin before this one.
};

/// Rolling-origin folds over the rows from `from` up to `to`, which is left out.
///
/// A fold lasts a twentieth of the days before it, and at least four weeks and five rows. So the
/// work grows in step with the log, and rows that are appended later never move an earlier fold.
std::vector<Fold> rollingFolds(const DailyLog& log, int from, int to);

/// The same days as one fold.
Fold joinedFolds(std::span<const Fold> folds);

/// What one model forecast from each origin of a log.
class Forecasts {
public:
    explicit Forecasts(const DailyLog& log)
        : log_(&log), values_(static_cast<std::size_t>(log.rows()) * log.horizon, kMissing) {}

    /// Forecasts from each origin of a span that has a target to start from, and one to come.
    /// Threads may fill spans that do not overlap.
    void fill(const Forecaster& forecaster, int firstOrigin, int endOrigin, const Monitor& monitor);

    /// The forecast of `row` from `lead` days before it, or kMissing.
    [[nodiscard]] double at(int row, int lead) const;

    /// Observed less forecast.
    [[nodiscard]] double errorAt(int row, int lead) const {
        return log_->target.values[row] - at(row, lead);
    }

    [[nodiscard]] double rmse(int lead, std::span<const int> rows) const;

    [[nodiscard]] int rows() const { return log_->rows(); }

private:
    const DailyLog* log_;
    std::vector<double> values_;
};

}  // namespace digestwin
