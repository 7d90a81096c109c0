#include "learn/forecast/log_view.h"

#include <cmath>
#include <stdexcept>

#include "learn/metrics.h"

namespace digestwin {

std::vector<KnownSeries> LogView::columns() const {
    std::vector<KnownSeries> all{target()};
    for (std::size_t i = 0; i < feedCount(); ++i) all.push_back(feed(i));
    for (std::size_t i = 0; i < inputCount(); ++i) all.push_back(input(i));
    return all;
}

double LogView::expectedFeed(std::size_t index, int row) const {
    constexpr int kWeeks = 4;
    const KnownSeries own = feed(index);
    if (!std::isnan(own[row])) return own[row];
    const int lastWeek = row - 7 * ((row - origin_ + 6) / 7);
    std::array<double, kWeeks> departures{};
    for (int week = 0; week < kWeeks; ++week) {
        const int earlier = lastWeek - 7 * week;
        departures.at(week) = own[earlier] - own.meanAt(earlier, Memory::Week);
    }
    const double departure = meanOf(departures);
    // Only a feed that has never been logged is taken as none.
    const double usual = own.meanAt(origin_, Memory::Week);
    return std::isnan(usual) ? 0 : std::max(0.0, usual + (std::isnan(departure) ? 0 : departure));
}

const Calibration& LogView::calibration() const {
    const std::vector<Calibration>& all = log_->gompertz.calibrations;
    const auto later = std::ranges::upper_bound(all, origin_, {}, &Calibration::origin);
    if (later == all.begin()) throw std::logic_error("The Gompertz model has not been calibrated.");
    return *std::prev(later);
}

double LogView::amountAt(int row, std::size_t index) const {
    const GompertzRoll& roll = log_->gompertz;
    if (row <= origin_) return roll.amountAt(row, index, origin_);
    return std::min(roll.sizes[index] * expectedFeed(index, row),
                    roll.limits[origin_ * feedCount() + index]);
}

double LogView::potentialPerFeed(std::size_t index) const {
    const std::vector<Track>& potentials = log_->physics.potentialPerFeed;
    return index < potentials.size() ? KnownSeries(potentials[index], origin_)[origin_] : kMissing;
}

double LogView::retentionDays() const {
    const double days =
        KnownSeries(log_->physics.retentionDays, origin_).meanAt(origin_, Memory::Month);
    return std::isnan(days) ? log_->physics.usualRetentionDays : days;
}

std::span<const double> LogView::responsePath() const {
    const std::size_t days = horizon();
    return std::span(log_->response.paths).subspan(origin_ * days, days);
}

std::span<const double> LogView::responseShares() const {
    return std::span(log_->response.shares).subspan(origin_ * feedCount(), feedCount());
}

std::vector<LogView> LogView::withSiblings() const {
    std::vector<LogView> views{*this};
    for (const DailyLog& sibling : log_->siblings) views.emplace_back(sibling, origin_);
    return views;
}

}  // namespace digestwin
