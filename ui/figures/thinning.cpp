#include "ui/figures/thinning.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "ui/figures/plot_ranges.h"

namespace digestwin {
namespace {

using Rows = std::vector<std::size_t>;

long cellOf(double value, Span span, double cells) {
    return std::lround(std::floor((value - span.from) / (span.to - span.from) * cells));
}

/// With the points just beyond each end, towards which the line runs on.
Rows rowsOfLine(const Series& series, Span x, int width) {
    const std::size_t inside = std::ranges::upper_bound(series.x, x.from) - series.x.begin();
    const std::size_t beyond = std::ranges::lower_bound(series.x, x.to) - series.x.begin();
    const std::size_t end = std::min(beyond + 1, series.x.size());
    const auto stripOf = [&](std::size_t row) {
        return std::pair(cellOf(series.x[row], x, 3.0 * width), std::isnan(series.y[row]));
    };
    std::set<std::size_t> kept;
    for (std::size_t first = inside > 0 ? inside - 1 : 0; first < end;) {
        std::size_t last = first + 1;
        while (last < end && stripOf(last) == stripOf(first)) ++last;
        for (const std::vector<double>* values : {&series.y, &series.from}) {
            if (values->empty()) continue;
            const std::span strip = std::span(*values).subspan(first, last - first);
            const auto [lowest, highest] = std::ranges::minmax_element(strip);
            kept.insert({first + (lowest - strip.begin()), first + (highest - strip.begin())});
        }
        first = last;
    }
    return {kept.begin(), kept.end()};
}

Rows rowsOfMarks(const Series& series, Span x, Span y, QSize size) {
    constexpr std::size_t kCrowd = 2000;
    constexpr double kCellPixels = 2;  // As wide as a crowded point.
    const bool crowded = series.mark == Mark::Points && series.x.size() > kCrowd;
    std::set<std::pair<long, long>> taken;
    Rows rows;
    for (std::size_t row = 0; row < series.x.size(); ++row) {
        const auto [left, right] =
            std::minmax(series.x[row], series.from.empty() ? series.x[row] : series.from[row]);
        const bool shown = right >= x.from && left <= x.to && y.holds(series.y[row]);
        if (!shown) continue;
        if (!crowded || taken
                            .emplace(cellOf(series.x[row], x, size.width() / kCellPixels),
                                     cellOf(series.y[row], y, size.height() / kCellPixels))
                            .second)
            rows.push_back(row);
    }
    return rows;
}

/// Moves an end of a line that lies outside along it, to the axis.
void bringIn(Series& line, std::size_t end, std::size_t next, Span x) {
    const double edge = std::clamp(line.x[end], x.from, x.to);
    if (edge == line.x[end]) return;
    const double share = (edge - line.x[end]) / (line.x[next] - line.x[end]);
    for (std::vector<double>* values : {&line.x, &line.y, &line.from}) {
        if (!values->empty()) (*values)[end] = std::lerp((*values)[end], (*values)[next], share);
    }
}

void keepWithin(std::vector<double>& values, Span span) {
    for (double& value : values) value = std::clamp(value, span.from, span.to);
}

}  // namespace

Series thinned(const Series& series, Span x, Span y, QSize size) {
    const bool joined = isJoined(series.mark);
    Series kept{series.name, {}, {}, series.mark, series.colour, series.reference};
    if (joined && (series.x.empty() || series.x.back() < x.from || series.x.front() > x.to))
        return kept;
    for (const std::size_t row :
         joined ? rowsOfLine(series, x, size.width()) : rowsOfMarks(series, x, y, size)) {
        kept.x.push_back(series.x[row]);
        kept.y.push_back(series.y[row]);
        if (!series.from.empty()) kept.from.push_back(series.from[row]);
    }
    if (const std::size_t count = kept.x.size(); joined && count > 1) {
        bringIn(kept, 0, 1, x);
        bringIn(kept, count - 1, count - 2, x);
    }
    keepWithin(kept.x, x);
    keepWithin(kept.y, y);
    keepWithin(kept.from, series.mark == Mark::Spans ? x : y);
    return kept;
}

}  // namespace digestwin
