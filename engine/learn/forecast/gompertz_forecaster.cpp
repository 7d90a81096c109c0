#include "learn/forecast/gompertz_forecaster.h"

#include <numeric>

namespace digestwin {
namespace {

/// The rows up to the origin that an outlook can be asked about.
constexpr int kLookBackDays = 45;

}  // namespace

GompertzOutlook::GompertzOutlook(const LogView& view)
    : calibration_(view.calibration()),
      firstRow_(view.origin() - kLookBackDays - kGompertzMemoryDays),
      amounts_(view.feedCount()) {
    for (std::size_t feed = 0; feed < amounts_.size(); ++feed) {
        amounts_[feed].reserve(view.origin() + view.horizon() + 1 - firstRow_);
        for (int row = firstRow_; row <= view.origin() + view.horizon(); ++row)
            amounts_[feed].push_back(view.amountAt(row, feed));
    }
}

double GompertzOutlook::amountAt(int row, std::size_t feed) const {
    return amounts_[feed].at(row - firstRow_);
}

double GompertzOutlook::shareAt(int row, std::size_t feed) const {
    const auto& response = calibration_.responses[feed];
    const auto fed =
        std::span(amounts_[feed]).first(std::max(row - firstRow_ + 1, kGompertzMemoryDays));
    return std::transform_reduce(response.begin(), response.end(), fed.rbegin(), 0.0);
}

double GompertzOutlook::gasAt(int row) const {
    double gas = 0;
    for (std::size_t feed = 0; feed < amounts_.size(); ++feed) gas += shareAt(row, feed);
    return gas;
}

void GompertzForecaster::fit(const LogView& history, const Monitor& /*monitor*/) {
    const GompertzOutlook outlook(history);
    usualShares_.assign(history.feedCount(), 0);
    for (std::size_t feed = 0; feed < usualShares_.size(); ++feed) {
        for (int back = 0; back < kLookBackDays; ++back)
            usualShares_[feed] += outlook.shareAt(history.origin() - back, feed) / kLookBackDays;
    }
}

Path GompertzForecaster::forecast(const LogView& view) const {
    const GompertzOutlook outlook(view);
    Path path;
    for (int lead = 1; lead <= view.horizon(); ++lead)
        path.push_back(outlook.gasAt(view.origin() + lead));
    return path;
}

ExplainedForecast GompertzForecaster::explain(const LogView& view) const {
    const GompertzOutlook outlook(view);
    const int ahead = view.origin() + view.horizon();
    ExplainedForecast result{std::reduce(usualShares_.begin(), usualShares_.end())};
    for (std::size_t i = 0; i < view.feedCount(); ++i) {
        const KnownSeries feed = view.feed(i);
        result.add({feed.name() + ", its curve", outlook.shareAt(ahead, i) - usualShares_.at(i),
                    feed.meanAt(ahead, Memory::Week), feed.unit()});
    }
    return result;
}

}  // namespace digestwin
