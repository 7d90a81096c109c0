#include "learn/backtest.h"

#include <algorithm>
#include <cmath>

namespace digestwin {

std::vector<Fold> rollingFolds(const DailyLog& log, int from, int to) {
    constexpr int kShortest = 28;
    std::vector<Fold> folds;
    int end = from;
    for (int row = from; row < to; ++row) {
        if (std::isnan(log.target.values[row])) continue;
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
