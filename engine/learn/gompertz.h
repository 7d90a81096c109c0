#pragma once

#include <array>
#include <span>
#include <vector>

namespace digestwin {

/// The modified Gompertz curve (Zwietering and others 1990) of the gas from one batch of feed:
/// P(t) = potential exp(-exp(rate e (lag - t) / potential + 1)).
struct GompertzCurve {
    double potential = 1;
    double rate = 1;  ///< The largest daily gas.
    double lagDays = 0;

    /// P(t), and then its derivatives by the potential, the rate and the lag.
    [[nodiscard]] std::array<double, 4> withSlopes(double days) const;

    [[nodiscard]] double cumulative(double days) const { return withSlopes(days).front(); }

    /// Of the day on which the feed is `age` days old. The day of feeding has all up to P(1).
    [[nodiscard]] double daily(int age) const {
        return cumulative(age + 1) - (age == 0 ? 0 : cumulative(age));
    }
};

/// A fitted number, and its 95 % confidence interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// A curve through the cumulative gas of a batch test.
struct BatchFit {
    std::vector<Estimate> parameters;
    std::vector<double> fitted;  ///< At each time.
    double rmse = 0;
};

// Each needs more times than it has parameters, and some gas above zero.

/// The potential, the rate and the lag, which is not below zero.
BatchFit fitGompertz(std::span<const double> days, std::span<const double> gas);

/// The potential and k of P(t) = potential (1 - exp(-k t)).
BatchFit fitFirstOrder(std::span<const double> days, std::span<const double> gas);

}  // namespace digestwin
