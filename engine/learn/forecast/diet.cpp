#include "learn/forecast/diet.h"

#include <cmath>

#include "core/units.h"
#include "learn/metrics.h"

namespace digestwin {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;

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

}  // namespace

Diet::Diet(const LogView& first)
    : sizes_(ArrayXd::Ones(static_cast<Index>(first.feedCount()))),
      usual_(ArrayXd::Zero(sizes_.size())),
      peaks_(usual_) {
    std::vector<std::string> kinds;
    for (Index feed = 0; feed < sizes_.size(); ++feed) {
        kinds.push_back(first.feed(feed).unit());
        const auto unit = parseUnit(kinds.back());
        if (!unit || (unit->dimension != Dimension::Mass && unit->dimension != Dimension::Volume))
            continue;
        sizes_[feed] = unit->scale;
        kinds.back() = "an amount of " + unit->substance;
    }
    kin_ = Eigen::MatrixXd::NullaryExpr(sizes_.size(), sizes_.size(), [&](Index one, Index other) {
        return kinds[one] == kinds[other] ? 1.0 : 0.0;
    });
}

ArrayXd Diet::amountsOn(const LogView& view, int row) const {
    const ArrayXd totals = kindTotals();
    return ArrayXd::NullaryExpr(sizes_.size(), [&](Index feed) {
        // A rise that lasts lifts the peak, and so gets through within days.
        const double most = std::max(1.5 * peaks_[feed], totals[feed] / 2);
        return std::min(sizes_[feed] * expectedFeed(view, feed, row), most > 0 ? most : INFINITY);
    });
}

ArrayXd Diet::advance(const LogView& view) {
    constexpr double kPeakKept = 0.997;
    ArrayXd amounts = amountsOn(view, view.origin());
    usual_ += (amounts - usual_) / ++days_;
    peaks_ = (kPeakKept * peaks_).max(amounts);
    return amounts;
}

Eigen::ArrayXXd Diet::ahead(const LogView& view) const {
    Eigen::ArrayXXd amounts(sizes_.size(), view.horizon());
    for (int day = 0; day < view.horizon(); ++day)
        amounts.col(day) = amountsOn(view, view.origin() + 1 + day);
    return amounts;
}

}  // namespace digestwin
