#include "learn/forecast/response_filter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace digestwin {
namespace {

using Eigen::Index;

// The state is the level, the disturbance and the weekdays. Then, for each feed, its yield on the
// same day and through memories of 1, 3 and 10 days, and its passing strength.
constexpr Index kLevel = 0;
constexpr Index kDisturbance = 1;
constexpr Index kWeekdays = 2;
constexpr Index kLags = 4;
constexpr Index kPerFeed = kLags + 1;

constexpr Index yieldsOf(Index feed) {
    return kWeekdays + 7 + feed * kPerFeed;
}

constexpr Index strengthOf(Index feed) {
    return yieldsOf(feed) + kLags;
}

constexpr double kFirstDoubt = 30;
constexpr double kStrengthKept = 0.85;

}  // namespace

ResponseFilter::ResponseFilter(const Temperament& temperament, const Eigen::ArrayXd& amounts,
                               double gas)
    : temperament_(temperament),
      weights_(Eigen::VectorXd::Ones(yieldsOf(amounts.size()))),
      kept_(weights_),
      state_(Eigen::VectorXd::Zero(weights_.size())),
      doubt_(Eigen::MatrixXd::Zero(weights_.size(), weights_.size())),
      typicalSquare_(0.01 * gas * gas) {
    kept_[kDisturbance] = temperament.persistence;
    doubt_(kLevel, kLevel) = kFirstDoubt;
    doubt_.diagonal().segment<7>(kWeekdays).setConstant(temperament.weekdayDoubt);
    for (Index feed = 0; feed < amounts.size(); ++feed) {
        weights_.segment<kPerFeed>(yieldsOf(feed))
            .setConstant(std::pow(amounts[feed], temperament.power));
        kept_[strengthOf(feed)] = kStrengthKept;
    }
}

void ResponseFilter::guessYield(Index feed, double gas, double scale) {
    const double weight = std::pow(scale, temperament_.power);
    state_.segment<kLags>(yieldsOf(feed)).setConstant(gas / weight / kLags);
    // Where yields move fast against the noise, a guess is also further off against it.
    const double doubt = kFirstDoubt + 3e4 * temperament_.yieldDrift;
    doubt_.diagonal().segment<kLags>(yieldsOf(feed)).setConstant(doubt / (weight * weight));
}

void ResponseFilter::moveOn(Eigen::VectorXd& weights, const Eigen::ArrayXd& amounts,
                            int weekday) const {
    using PerFeed = Eigen::Array<double, kPerFeed, 1>;
    static const PerFeed kRemembered{0, std::exp(-1.0), std::exp(-1 / 3.0), std::exp(-1 / 10.0),
                                     std::exp(-1 / 1.5)};
    weights.segment<7>(kWeekdays).setConstant(-1 / 7.0);
    weights[kWeekdays + weekday % 7] += 1;
    for (Index feed = 0; feed < amounts.size(); ++feed) {
        auto lagged = weights.segment<kPerFeed>(yieldsOf(feed)).array();
        lagged =
            kRemembered * lagged + (1 - kRemembered) * std::pow(amounts[feed], temperament_.power);
    }
}

void ResponseFilter::advance(const Eigen::ArrayXd& amounts, const Eigen::ArrayXd& scales,
                             int weekday, double gas) {
    moveOn(weights_, amounts, weekday);
    if (!std::exchange(started_, true)) state_[kLevel] = gas - weights_.dot(state_);

    state_.array() *= kept_.array();
    doubt_ = kept_.asDiagonal() * doubt_ * kept_.asDiagonal();
    doubt_(kLevel, kLevel) += temperament_.levelDrift;
    doubt_(kDisturbance, kDisturbance) += 1;
    doubt_.diagonal().segment<7>(kWeekdays).array() += 1e-4 * temperament_.weekdayDoubt;
    for (Index feed = 0; feed < scales.size(); ++feed) {
        if (scales[feed] == 0) continue;
        const double perSquare = std::pow(scales[feed], -2 * temperament_.power);
        // A feed's yield moves all its lags together, more than their balance moves.
        auto yields = doubt_.block<kLags, kLags>(yieldsOf(feed), yieldsOf(feed));
        yields.array() += 0.7 * temperament_.yieldDrift * perSquare;
        yields.diagonal().array() += 0.3 * temperament_.yieldDrift * perSquare;
        doubt_(strengthOf(feed), strengthOf(feed)) += temperament_.strengthSwing * perSquare;
    }
    if (!std::isnan(gas)) observe(gas);
}

// A surprise of over 2.5 typical ones counts as if it were no more: Huber's rule.
void ResponseFilter::observe(double gas) {
    const Eigen::VectorXd shared = doubt_ * weights_;
    const double surprise = gas - weights_.dot(state_);
    double variance = weights_.dot(shared) + temperament_.meterNoise;
    const double square = surprise * surprise / variance;
    const double limit = 2.5 * 2.5 * std::max(typicalSquare_, 1e-4 * square);
    if (square > limit) variance *= std::sqrt(square / limit);
    typicalSquare_ = std::lerp(typicalSquare_, std::min(square, limit), 0.03);
    state_ += shared * (surprise / variance);
    // Through one vector, so that rounding leaves the matrix symmetric.
    const Eigen::VectorXd root = shared / std::sqrt(variance);
    doubt_.noalias() -= root * root.transpose();
}

ResponseFilter::Outlook ResponseFilter::lookAhead(const Eigen::ArrayXXd& amounts,
                                                  const Eigen::ArrayXd& usual, int weekday) const {
    Outlook outlook{Eigen::ArrayXd(amounts.cols()), Eigen::ArrayXd(amounts.rows())};
    Eigen::VectorXd weights = weights_;
    Eigen::VectorXd state = state_;
    for (Index day = 0; day < amounts.cols(); ++day) {
        moveOn(weights, amounts.col(day), ++weekday);
        state.array() *= kept_.array();
        outlook.path[day] = std::max(0.0, weights.dot(state));
    }
    for (Index feed = 0; feed < amounts.rows(); ++feed) {
        weights.segment<kPerFeed>(yieldsOf(feed)).array() -=
            std::pow(usual[feed], temperament_.power);
        outlook.shares[feed] =
            weights.segment<kPerFeed>(yieldsOf(feed)).dot(state.segment<kPerFeed>(yieldsOf(feed)));
    }
    return outlook;
}

}  // namespace digestwin
