#include "learn/forecast/diet.h"

#include <cmath>

#include "core/units.h"

namespace digestwin {

using Eigen::ArrayXd;
using Eigen::Index;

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

ArrayXd Diet::limits() const {
    constexpr int kOpenDays = 7;  // Until a week has been seen, nothing is unusual.
    const ArrayXd most = (1.5 * peaks_).max(kindTotals() / 2);
    return (most > (days_ < kOpenDays ? INFINITY : 0)).select(most, INFINITY);
}

ArrayXd Diet::amountsOn(const LogView& view, int row) const {
    return sizes_ * ArrayXd::NullaryExpr(sizes_.size(),
                                         [&](Index feed) { return view.expectedFeed(feed, row); });
}

ArrayXd Diet::advance(const LogView& view) {
    constexpr double kPeakKept = 0.997;
    const ArrayXd given = amountsOn(view, view.origin());
    ArrayXd amounts = given.min(limits());
    usual_ += (amounts - usual_) / ++days_;
    // An amount that is cut back lifts the peak further, so that it soon gets through if it recurs.
    peaks_ = (kPeakKept * peaks_).max(given.min(2 * amounts));
    return amounts;
}

Eigen::ArrayXXd Diet::ahead(const LogView& view) const {
    const ArrayXd most = limits();
    Eigen::ArrayXXd amounts(sizes_.size(), view.horizon());
    for (int day = 0; day < view.horizon(); ++day)
        amounts.col(day) = amountsOn(view, view.origin() + 1 + day).min(most);
    return amounts;
}

}  // namespace digestwin
