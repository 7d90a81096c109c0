#include "learn/log_view.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "learn/metrics.h"

namespace digestwin {
namespace {

std::vector<KnownSeries> knownUpTo(const std::vector<Column>& columns, int lastRow) {
    std::vector<KnownSeries> series;
    series.reserve(columns.size());
    for (const Column& column : columns) series.emplace_back(column, lastRow);
    return series;
}

}  // namespace

double KnownSeries::mean(int lastRow, int count) const {
    const int size = static_cast<int>(values_.size());
    const int from = std::clamp(lastRow + 1 - count, 0, size);
    return meanOf(values_.subspan(from, std::clamp(lastRow + 1, 0, size) - from));
}

double KnownSeries::latest(int count) const {
    const auto recent =
        values_.last(std::min<std::size_t>(count, values_.size())) | std::views::reverse;
    const auto found =
        std::ranges::find_if(recent, [](double value) { return !std::isnan(value); });
    return found == recent.end() ? kMissing : *found;
}

std::vector<KnownSeries> LogView::inputs() const {
    return knownUpTo(log_->inputs, origin_);
}

std::vector<KnownSeries> LogView::feeds() const {
    return knownUpTo(log_->feeds, origin_ + (feedPlanKnown() ? horizon() : 0));
}

LogView LogView::rewoundTo(int originRow) const {
    return {*log_, std::min(originRow, origin_)};
}

}  // namespace digestwin
