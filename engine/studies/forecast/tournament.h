#pragma once

#include <memory>

#include "studies/forecast/candidates.h"
#include "studies/forecast/problem.h"

namespace digestwin {

/// Backtests some models on the same folds. A model that builds on others shares their fits.
class Tournament {
public:
    struct Entrant {
        std::string name;
        std::vector<std::shared_ptr<const Forecaster>> fits;  ///< For each of `folds()`.
        Forecasts forecasts;
    };

    /// Also runs what the `models` build on. The last fold's trees report their losses. The
    /// options and the log must outlive it.
    Tournament(const ForecastOptions& options, const DailyLog& log, Split split,
               const std::vector<std::string>& models, const Monitor& monitor);

    [[nodiscard]] const ForecastOptions& options() const { return options_; }
    [[nodiscard]] const DailyLog& log() const { return log_; }
    [[nodiscard]] const Split& split() const { return split_; }

    /// Those of validation, and then those of the test.
    [[nodiscard]] const std::vector<Fold>& folds() const { return folds_; }

    /// In the order of forecastModels().
    [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }

    [[nodiscard]] const Entrant& operator[](std::string_view name) const;

    /// The errors at the horizon on the validation rows up to `lastRow`.
    [[nodiscard]] std::vector<double> validationErrors(std::string_view name, int lastRow) const;

    /// A model fitted on all that was known at `origin`. It takes the folds' fits where it can.
    [[nodiscard]] std::shared_ptr<const Forecaster> fitAt(std::string_view name, int origin,
                                                          const Monitor& monitor) const;

private:
    const ForecastOptions& options_;
    const DailyLog& log_;
    Split split_;
    std::vector<Fold> folds_;
    std::vector<Entrant> entrants_;
};

}  // namespace digestwin
