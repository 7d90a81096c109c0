#include "learn/forecast/log_view.h"

#include <cmath>

namespace digestwin {

std::vector<KnownSeries> LogView::columns() const {
    std::vector<KnownSeries> all{target()};
    for (std::size_t i = 0; i < feedCount(); ++i) all.push_back(feed(i));
    for (std::size_t i = 0; i < inputCount(); ++i) all.push_back(input(i));
    return all;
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
