#pragma once

#include <Eigen/Core>

// Only feed_response.cpp includes this.
namespace digestwin {

/// One guess at how a plant behaves. Each is a daily variance in units of the disturbance's own, so
/// that a filter needs no scale for gas.
struct Temperament {
    double yieldDrift;
    double levelDrift;
    double strengthSwing;  ///< Of a feed's passing strength.
    double weekdayDoubt;   ///< Not daily: the first doubt of each weekday's effect.
    double meterNoise;
    double persistence;  ///< No variance: the share of a disturbance that is left a day later.
    double power;        ///< No variance: below 1, gas rises less than in step with a feed.
};

/// A Kalman filter of gas as a level, a disturbance that dies away, a weekday's effect, and each
/// feed's response through several lags, with a passing change of its strength.
class ResponseFilter {
public:
    /// Starts as if the plant had long been given these amounts of feed.
    ResponseFilter(const Temperament& temperament, const Eigen::ArrayXd& amounts, double gas);

    /// For a feed that has not yet been given: `gas` is what `scale` of it might give.
    void guessYield(Eigen::Index feed, double gas, double scale);

    /// Moves on a day, whose gas may be missing. A feed's yield drifts in proportion to its scale,
    /// and not at all if that is zero.
    void advance(const Eigen::ArrayXd& amounts, const Eigen::ArrayXd& scales, int weekday,
                 double gas);

    struct Outlook {
        Eigen::ArrayXd path;
        Eigen::ArrayXd shares;  ///< What each feed adds to the last day's gas by not being usual.
    };

    /// `amounts` has a column for each day after the last, whose weekday is given.
    [[nodiscard]] Outlook lookAhead(const Eigen::ArrayXXd& amounts, const Eigen::ArrayXd& usual,
                                    int weekday) const;

private:
    void moveOn(Eigen::VectorXd& weights, const Eigen::ArrayXd& amounts, int weekday) const;
    void observe(double gas);

    Temperament temperament_;
    Eigen::VectorXd weights_;  ///< Of each state in the day's gas.
    Eigen::VectorXd kept_;     ///< The share of each state that is left a day later.
    Eigen::VectorXd state_;
    Eigen::MatrixXd doubt_;
    double typicalSquare_;  ///< Of a surprise, over its variance.
    bool started_ = false;
};

}  // namespace digestwin
