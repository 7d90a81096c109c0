#include "learn/forecast/feed_response.h"

#include <cmath>
#include <deque>
#include <numeric>
#include <optional>

#include "learn/forecast/response_filter.h"
#include "learn/metrics.h"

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

/// A day's feed: as logged or planned, or else as it has been of late on that weekday.
double expectedFeed(const LogView& view, std::size_t index, int row) {
    constexpr int kWeeks = 4;
    const KnownSeries feed = view.feed(index);
    if (!std::isnan(feed[row])) return feed[row];
    const int lastWeek = row - 7 * ((row - view.origin() + 6) / 7);
    std::array<double, kWeeks> departures{};
    for (int week = 0; week < kWeeks; ++week) {
        const int earlier = lastWeek - 7 * week;
        departures.at(week) = feed[earlier] - feed.meanAt(earlier, Memory::Week);
    }
    const double departure = meanOf(departures);
    // Only a feed that has never been logged is taken as none.
    const double usual = feed.meanAt(view.origin(), Memory::Week);
    return std::isnan(usual) ? 0 : std::max(0.0, usual + (std::isnan(departure) ? 0 : departure));
}

/// Each feed, on `days` days from `firstRow`.
ArrayXXd amountsOf(const LogView& view, int firstRow, int days) {
    return ArrayXXd::NullaryExpr(
        static_cast<Index>(view.feedCount()), days, [&](Index feed, Index day) {
            return expectedFeed(view, feed, firstRow + static_cast<int>(day));
        });
}

/// A filter of each temperament, from the first day with gas. Each counts by its recent errors.
class Bank {
public:
    explicit Bank(const LogView& first)
        : meanFeeds_(ArrayXd::Zero(static_cast<Index>(first.feedCount()))),
          errors_(ArrayXXd::Zero(kFilters, first.horizon())), lately_(ArrayXd::Zero(first.horizon())) {
        for (const Temperament& temperament : kTemperaments)
            filters_.emplace_back(temperament, amountsOf(first, first.origin(), 1),
                                  first.lastTarget());
    }

    void advance(const LogView& view) {
        const ArrayXd amounts = amountsOf(view, view.origin(), 1);
        const auto unknown = (meanFeeds_ == 0).eval();
        meanFeeds_ += (amounts - meanFeeds_) / ++days_;
        ArrayXd scales = ArrayXd::Zero(amounts.size());
        for (Index feed = 0; feed < amounts.size(); ++feed) {
            const auto [total, share] = kinOf(view, feed);
            if (unknown[feed] && total > 0) guessYield(view, feed, share, total);
            if (meanFeeds_[feed] > 0) scales[feed] = total;
        }
        const double gas = view.target()[view.origin()];
        for (ResponseFilter& filter : filters_)
            filter.advance(amounts, scales, view.weekdayAt(view.origin()), gas);

        if (!std::isnan(gas)) judge(gas);
    }

    void appendForecast(const LogView& view, FeedResponse& response) {
        const ArrayXXd amounts = amountsOf(view, view.origin() + 1, view.horizon());
        ArrayXXd& paths = issued_.emplace_front(kFilters, view.horizon());
        ArrayXXd shares(kFilters, amounts.rows());
        for (Index i = 0; i < kFilters; ++i) {
            const auto outlook =
                filters_[i].lookAhead(amounts, meanFeeds_, view.weekdayAt(view.origin()));
            paths.row(i) = outlook.path;
            shares.row(i) = outlook.shares;
        }
        ArrayXd trust;
        for (Index lead = 0; lead < view.horizon(); ++lead) {
            // A filter whose RMSE is 1 % above the best counts about half as much. Errors far ahead
            // overlap and say little, so those of one day ahead have an equal voice.
            const ArrayXd errors = (errors_.col(0) * errors_.col(lead)).sqrt() + 1e-100;
            trust = (errors.minCoeff() / errors).pow(30);
            trust /= trust.sum();
            response.paths.push_back((trust * paths.col(lead)).sum());
        }
        for (Index feed = 0; feed < shares.cols(); ++feed)
            response.shares.push_back((trust * shares.col(feed)).sum());
        if (std::ssize(issued_) > view.horizon()) issued_.pop_back();
    }

private:
    /// Errors count against those of the last weeks, or a start-up or a meter fault would make all
    /// filters look alike for years.
    void judge(double gas) {
        constexpr double kRemembered = 0.999;  // A half-life of two years.
        errors_ *= kRemembered;
        for (Index lead = 0; lead < std::ssize(issued_); ++lead) {
            const ArrayXd squares = (issued_[lead].col(lead) - gas).square();
            const double mean = squares.mean();
 lately_[lead] = std::lerp(lately_[lead], mean, mean < lately_[lead] ? 0.15 : 0.03);
            if (lately_[lead] > 0) errors_.col(lead) += squares / lately_[lead];
        }
    }

    /// The usual total of the feeds in this one's unit, and their share of the count of feeds.
    [[nodiscard]] std::pair<double, double> kinOf(const LogView& view, Index feed) const {
        double total = 0;
        double count = 0;
        for (Index other = 0; other < meanFeeds_.size(); ++other) {
            if (view.feed(other).unit() != view.feed(feed).unit()) continue;
            total += meanFeeds_[other];
            ++count;
        }
        return {total, count / static_cast<double>(meanFeeds_.size())};
    }

    /// Until a feed is first given, it is taken to yield as the others do.
    void guessYield(const LogView& view, Index feed, double share, double total) {
        constexpr double kFromFeed = 0.8;  // The rest of the gas is first put down to the level.
        const double gas = kFromFeed * share * view.target().meanAt(view.origin(), Memory::Month);
        for (ResponseFilter& filter : filters_) filter.guessYield(feed, gas, total);
    }

    std::vector<ResponseFilter> filters_;
    ArrayXd meanFeeds_;
    ArrayXXd errors_;              ///< Of each filter at each lead.
    std::deque<ArrayXXd> issued_;  ///< The filters' last paths, the latest first.
    ArrayXd lately_;  ///< The filters' squared error at each lead: slow to rise, quick to fall.
    int days_ = 0;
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
