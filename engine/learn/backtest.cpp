#include "learn/backtest.h"

#include <algorithm>
#include <cmath>

namespace digestwin {

std::vector<int> forecastableRows(const DailyLog& log) {
    constexpr int kOldestDays = 31;
    std::vector<int> rows;
    for (int row = log.horizon; row < std::ssize(log.target.values); ++row) {
        if (std::isnan(log.target.values[row])) continue;
        if (!std::isnan(LogView(log, row - log.horizon).target().latest(kOldestDays)))
            rows.push_back(row);
    }
    return rows;
}

std::vector<Fold> rollingFolds(const DailyLog& log, int from, int to) {
    constexpr int kShortest = 28;
    std::vector<Fold> folds;
    int end = from;
    for (const int row : forecastableRows(log)) {
        if (row < from || row >= to) continue;
        if (row >= end) {
            folds.emplace_back();
            end = row + std::max(kShortest, row / 20);
        }
        folds.back().push_back(row);
    }
    return folds;
}

std::vector<double> backtest(Forecaster& forecaster, const DailyLog& log, const Fold& fold,
                             const Monitor& monitor) {
    forecaster.fit(LogView(log, fold.front() - log.horizon), monitor);
    std::vector<double> forecasts;
    for (const int row : fold) {
        monitor.throwIfCancelled();
        forecasts.push_back(forecaster.forecast(LogView(log, row - log.horizon)));
    }
    return forecasts;
}

}  // namespace digestwin
