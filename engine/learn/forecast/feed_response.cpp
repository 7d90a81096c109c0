#include "learn/forecast/feed_response.h"

#include <cmath>
#include <deque>
#include <numeric>
#include <optional>

#include "learn/forecast/diet.h"
#include "learn/forecast/response_filter.h"

namespace digestwin {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::Index;

/// From a plant whose feeds swing in strength about fixed yields, to one whose yields wander behind
/// a noisy meter.
constexpr auto kTemperaments = std::to_array<Temperament>({{1e-4, 3e-4, 8, 1, 0.2, 0.7, 0.6},
                                                           {1e-4, 3e-3, 2, 1, 0.1, 0.8, 0.6},
                                                           {1e-4, 3e-3, 2, 1, 0.1, 0.8, 1},
                                                           {3e-3, 0.01, 0, 1, 0.2, 0.8, 1},
                                                           {3e-3, 0.01, 0, 1, 2, 0.6, 0.6},
                                                           {3e-3, 0.01, 0, 0, 2, 0.6, 1},
                                                           {0.03, 0.01, 0, 0, 2, 0.6, 1},
                                                           {0.1, 0.1, 0, 0, 10, 0.6, 1}});
constexpr Index kFilters = kTemperaments.size();

/// A filter of each temperament, from the first day with gas. Each counts by its past errors.
class Bank {
public:
    explicit Bank(const LogView& first)
        : diet_(first),
          errors_(ArrayXXd::Zero(kFilters, first.horizon())),
          lately_(ArrayXd::Zero(first.horizon())) {}

    void advance(const LogView& view) {
        const ArrayXd usualBefore = diet_.usual();
        const ArrayXd totalsBefore = diet_.kindTotals();
        const ArrayXd amounts = diet_.advance(view);
        const bool first = filters_.empty();
        for (std::size_t i = filters_.size(); i < kTemperaments.size(); ++i)
            filters_.emplace_back(kTemperaments.at(i), amounts, view.lastTarget());

        // Until a feed is first given, it is taken to yield as the others of its kind do. One of a
        // kind that is new to the plant is taken to yield nothing.
        constexpr double kFromFeed = 0.8;  // The rest of the gas is first put down to the level.
        const ArrayXd gasByKind =
            kFromFeed * view.target().meanAt(view.origin(), Memory::Month) * diet_.kindShares();
        const ArrayXd totals = diet_.kindTotals();
        for (Index feed = 0; feed < amounts.size(); ++feed) {
            if (usualBefore[feed] > 0 || totals[feed] == 0) continue;
            const bool known = first || totalsBefore[feed] > 0;
            for (ResponseFilter& filter : filters_)
                filter.guessYield(
                    feed, known ? gasByKind[feed] : 0,
                    known ? totals[feed] : std::max(totals[feed], diet_.peaks()[feed]));
        }

        const ArrayXd scales = (diet_.usual() > 0).select(totals.max(diet_.peaks() / 4), 0);
        const double gas = view.target()[view.origin()];
        for (ResponseFilter& filter : filters_)
            filter.advance(amounts, scales, view.weekdayAt(view.origin()), gas);
        if (!first && !std::isnan(gas)) judge(gas, view.target().heldAt(view.origin() - 1));
    }

    void appendForecast(const LogView& view, FeedResponse& response) {
        const ArrayXXd amounts = diet_.ahead(view);
        ArrayXXd& paths = issued_.emplace_front(kFilters, view.horizon());
        ArrayXXd shares(kFilters, amounts.rows());
        for (Index i = 0; i < kFilters; ++i) {
            const auto outlook =
                filters_[i].lookAhead(amounts, diet_.usual(), view.weekdayAt(view.origin()));
            paths.row(i) = outlook.path;
            shares.row(i) = outlook.shares;
        }
        // While the filters miss by two to three times what the last value does, that takes over:
        // the meter or the log has changed in a way that they have yet to learn.
        const double faith = std::clamp((9 - ownMiss_ / (persistenceMiss_ + 1e-100)) / 5, 0.0, 1.0);
        for (Index lead = 0; lead < view.horizon(); ++lead)
            response.paths.push_back(
                std::lerp(view.lastTarget(), (trustAt(lead) * paths.col(lead)).sum(), faith));
        const ArrayXd trust = trustAt(view.horizon() - 1);
        for (Index feed = 0; feed < shares.cols(); ++feed)
            response.shares.push_back(faith * (trust * shares.col(feed)).sum());
        if (std::ssize(issued_) > view.horizon()) issued_.pop_back();
    }

private:
    /// A filter whose RMSE is 1 % above the best counts about half as much. Errors far ahead
    /// overlap and say little, so those of one day ahead have an equal voice.
    [[nodiscard]] ArrayXd trustAt(Index lead) const {
        const ArrayXd errors = (errors_.col(0) * errors_.col(lead)).sqrt() + 1e-100;
        const ArrayXd trust = (errors.minCoeff() / errors).pow(30);
        return trust / trust.sum();
    }

    /// Errors count against those of the last weeks, or a start-up or a meter fault would make all
    /// filters look alike for years.
    void judge(double gas, double lastGas) {
        const double miss = (trustAt(0) * issued_.front().col(0)).sum() - gas;
        ownMiss_ = std::lerp(ownMiss_, miss * miss, 0.4);
        persistenceMiss_ = std::lerp(persistenceMiss_, (lastGas - gas) * (lastGas - gas), 0.15);

        constexpr double kRemembered = 0.999;  // A half-life of two years.
        errors_ *= kRemembered;
        for (Index lead = 0; lead < std::ssize(issued_); ++lead) {
            const ArrayXd squares = (issued_[lead].col(lead) - gas).square();
            const double mean = squares.mean();
            lately_[lead] = std::lerp(lately_[lead], mean, mean < lately_[lead] ? 0.15 : 0.03);
            if (lately_[lead] > 0) errors_.col(lead) += squares / lately_[lead];
        }
    }

    Diet diet_;
    std::vector<ResponseFilter> filters_;
    std::deque<ArrayXXd> issued_;  ///< The filters' last paths, the latest first.
    ArrayXXd errors_;              ///< Of each filter at each lead.
    ArrayXd lately_;  ///< The filters' squared error at each lead: slow to rise, quick to fall.

    // The squared errors of the last few days, one day ahead.
    double ownMiss_ = 0;
    double persistenceMiss_ = 0;
};

/// Each feed's share of the forecast at the horizon, and then the rest of it.
std::vector<double> partsOf(const LogView& view) {
    const auto shares = view.responseShares();
    std::vector<double> parts(shares.begin(), shares.end());
    parts.push_back(view.responsePath().back() - std::reduce(shares.begin(), shares.end()));
    return parts;
}

}  // namespace

FeedResponse feedResponseOf(const DailyLog& log, const Monitor& monitor) {
    FeedResponse response;
    std::optional<Bank> bank;
    for (int origin = 0; origin < log.rows(); ++origin) {
        monitor.throwIfCancelled();
        const LogView view(log, origin);
        if (!bank && std::isnan(view.lastTarget())) {
            response.paths.insert(response.paths.end(), log.horizon, kMissing);
            response.shares.insert(response.shares.end(), log.feeds.size(), kMissing);
            continue;
        }
        if (!bank) bank.emplace(view);
        bank->advance(view);
        bank->appendForecast(view, response);
    }
    return response;
}

FeedResponseForecaster::FeedResponseForecaster(const SavedModel& saved)
    : usualParts_(saved.numbers) {}

void FeedResponseForecaster::fit(const LogView& history, const Monitor& /*monitor*/) {
    usualParts_.assign(history.feedCount() + 1, 0);
    int count = 0;
    for (int origin = 0; origin <= history.origin(); ++origin) {
        const std::vector<double> parts = partsOf(history.rewoundTo(origin));
        if (std::isnan(parts.back())) continue;
        ++count;
        for (std::size_t i = 0; i < parts.size(); ++i)
            usualParts_[i] += (parts[i] - usualParts_[i]) / count;
    }
}

Path FeedResponseForecaster::forecast(const LogView& view) const {
    const auto path = view.responsePath();
    return {path.begin(), path.end()};
}

ExplainedForecast FeedResponseForecaster::explain(const LogView& view) const {
    const std::vector<double> parts = partsOf(view);
    ExplainedForecast result{std::reduce(usualParts_.begin(), usualParts_.end())};
    for (std::size_t i = 0; i < view.feedCount(); ++i) {
        const KnownSeries feed = view.feed(i);
        result.add({feed.name() + ", response", parts[i] - usualParts_.at(i),
                    feed.meanAt(view.origin() + view.horizon(), Memory::Days), feed.unit()});
    }
    result.add({"The plant's present level", parts.back() - usualParts_.back(), parts.back(),
                view.target().unit()});
    return result;
}

}  // namespace digestwin
