#include "learn/forecast/backtest.h"

#include <algorithm>
#include <cmath>

#include "learn/metrics.h"

namespace digestwin {

std::vector<int> forecastableRows(const DailyLog& log) {
    constexpr int kOldestDays = 31;
    std::vector<int> rows;
    for (int row = log.horizon; row < log.rows(); ++row) {
        const int origin = row - log.horizon;
        if (!std::isnan(log.target.values[row] +
                        LogView(log, origin).target().heldAt(origin, kOldestDays)))
            rows.push_back(row);
    }
    return rows;
}

std::vector<Fold> rollingFolds(const DailyLog& log, int from, int to) {
    constexpr int kShortest = 28;
    constexpr std::size_t kFewestRows = 5;
    std::vector<Fold> folds;
    int end = from;
    for (const int row : forecastableRows(log)) {
        if (row < from || row >= to) continue;
        if (row >= end && (folds.empty() || folds.back().rows.size() >= kFewestRows)) {
            const int origin = (folds.empty() ? from : row) - log.horizon;
            if (!folds.empty()) folds.back().endOrigin = origin;
            folds.push_back({{}, origin, to});
            end = row + std::max(kShortest, row / 20);
        }
        folds.back().rows.push_back(row);
    }
    return folds;
}

Fold joinedFolds(std::span<const Fold> folds) {
    Fold whole{{}, folds.front().firstOrigin, folds.back().endOrigin};
    for (const Fold& fold : folds) std::ranges::copy(fold.rows, std::back_inserter(whole.rows));
    return whole;
}

void Forecasts::fill(const Forecaster& forecaster, int firstOrigin, int endOrigin,
                     const Monitor& monitor) {
    const int horizon = log_->horizon;
    const KnownSeries outcomes(log_->target, log_->rows());
    for (int origin = firstOrigin; origin < endOrigin; ++origin) {
        monitor.throwIfCancelled();
        const LogView view(*log_, origin);
        if (std::isnan(view.lastTarget() + outcomes.heldAt(origin + horizon, horizon))) continue;
        std::ranges::copy(forecaster.forecast(view),
                          values_.begin() + std::ptrdiff_t{origin} * horizon);
    }
}

double Forecasts::rmse(int lead, std::span<const int> rows) const {
    std::vector<double> squares;
    for (const int row : rows) squares.push_back(std::pow(errorAt(row, lead), 2));
    return std::sqrt(meanOf(squares));
}

double Forecasts::at(int row, int lead) const {
    const std::ptrdiff_t origin = row - lead;
    return origin < 0 ? kMissing : values_[origin * log_->horizon + lead - 1];
}

}  // namespace digestwin
