#pragma once

#include "learn/forecast/conformal.h"
#include "studies/forecast/tournament.h"
#include "studies/training_result.h"

namespace digestwin {

/// For each row, whether the Data page would flag the target there: a meter fault, an outlier or a
/// stuck reading.
std::vector<bool> flaggedRows(const DailyLog& log);

/// Scores forecasts from any distance on the rows of a split.
class Scorer {
public:
    /// Both must outlive it.
    Scorer(const DailyLog& log, const Split& split);

    [[nodiscard]] const std::vector<int>& testRows() const { return testRows_; }

    /// Whether the target is flagged on a row, or on the last day with one at that row's origin.
    [[nodiscard]] bool flagged(int row, int lead) const;

    /// For each test row.
    [[nodiscard]] std::vector<double> observed() const;
    [[nodiscard]] std::vector<double> predicted(const Forecasts& forecasts, int lead) const;
    [[nodiscard]] std::vector<Interval> intervals(const Forecasts& forecasts, int lead) const;

    [[nodiscard]] ModelScore score(const std::string& model, const Forecasts& forecasts,
                                   int lead) const;

private:
    const DailyLog& log_;
    std::vector<int> validationRows_;
    std::vector<int> testRows_;
    std::vector<std::size_t> foldSizes_;
    std::vector<bool> flagged_;
};

/// Every model at every horizon that is a whole number of updates.
Sheet leaderboardOf(const Tournament& tournament, const Scorer& scorer, int updateDays);

/// Each fold's dates, and each model's error on it.
Sheet foldSheetOf(const Tournament& tournament);

/// Whether on validation its RMSE is lower, and its gain in absolute error is more than a standard
/// error, or a few if validation is short: Diebold and Mariano's (1995) test.
bool clearlyBeatsPersistence(const Tournament& tournament, std::string_view model);

}  // namespace digestwin
