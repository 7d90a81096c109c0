#pragma once

#include <deque>

#include "learn/forecast/backtest.h"

namespace digestwin {

inline constexpr double kIntervalLevel = 0.9;

struct Interval {
    double lower = kMissing;
    double upper = kMissing;

    /// Gas is never below zero.
    static Interval around(double forecast, double halfWidth);

    [[nodiscard]] bool covers(double gas) const { return gas >= lower && gas <= upper; }
};

/// The width of an interval, from the last errors that a model made on days it had not seen.
///
/// It is the conformal quantile of their sizes. Plants change, so the level of that quantile rises
/// after each miss and sinks after each hit (Gibbs and Candès 2021, adaptive conformal inference).
/// Forecasts that overlap err alike, so a few of them understate the spread, and it is widened.
class ConformalBand {
public:
    static constexpr const char* kKind = "band";

    ConformalBand() = default;
    explicit ConformalBand(const SavedModel& saved);

    /// Missing until nine errors are known, as fewer cannot vouch for nine days in ten.
    [[nodiscard]] double halfWidth() const;

    /// Takes in the size of an error, and the half-width that was given for it, if there was one.
    void learn(double size, double givenHalfWidth);

    /// Goes through the rows from `firstRow`, learning each error once it is known. Returns for
    /// every row the half-width as it stood `lead` days before.
    std::vector<double> follow(const Forecasts& forecasts, int lead, int firstRow = 0);

    [[nodiscard]] SavedModel save() const;

private:
    double level_ = kIntervalLevel;
    double overlap_ = 0;  ///< The other forecasts that are open while one is.
    std::deque<double> sizes_;
};

}  // namespace digestwin
