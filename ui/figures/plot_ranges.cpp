#include "ui/figures/plot_ranges.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace digestwin {
namespace {

class Extent {
public:
    /// A missing value, as the second argument, changes neither.
    void add(double value) {
        lowest_ = std::min(lowest_, value);
        highest_ = std::max(highest_, value);
    }

    [[nodiscard]] double lowest() const { return lowest_; }

    /// Never so narrow that it would magnify rounding into a curve.
    [[nodiscard]] Span padded(double share) const {
        if (lowest_ > highest_) return {0, 1};
        const double size = std::max(std::abs(lowest_), std::abs(highest_));
        if (size < 1e-9) return {-1, 1};
        const double width = highest_ - lowest_;
        const double margin = width < 1e-4 * size ? 0.05 * size : share * width;
        return {lowest_ - margin, highest_ + margin};
    }

private:
    double lowest_ = std::numeric_limits<double>::infinity();
    double highest_ = -std::numeric_limits<double>::infinity();
};

/// Where a line passes the ends of `x` between two of its points.
void addCrossings(Extent& extent, const Series& line, Span x) {
    for (const double edge : {x.from, x.to}) {
        const std::size_t next = std::ranges::upper_bound(line.x, edge) - line.x.begin();
        if (next == 0 || next == line.x.size()) continue;
        const double share = (edge - line.x[next - 1]) / (line.x[next] - line.x[next - 1]);
        for (const std::vector<double>* values : {&line.y, &line.from}) {
            if (!values->empty())
                extent.add(std::lerp((*values)[next - 1], (*values)[next], share));
        }
    }
}

Span cellsSpan(double first, double step, int count) {
    return {first - step / 2, first + step * (count - 0.5)};
}

}  // namespace

bool isJoined(Mark mark) {
    return mark == Mark::Line || mark == Mark::Area || mark == Mark::Layer;
}

bool isParity(const Figure& figure) {
    return std::ranges::count(figure.guides, Guide::Kind::Diagonal, &Guide::kind) > 0;
}

Span wholeXSpan(const Figure& figure) {
    if (const auto& map = figure.heatMap) return cellsSpan(map->firstX, map->stepX, map->columns());
    Extent extent;
    double margin = 0;
    for (const Series& series : figure.series) {
        if (series.x.empty()) continue;
        if (isJoined(series.mark)) {
            extent.add(series.x.front());
            extent.add(series.x.back());
            continue;
        }
        margin = series.mark == Mark::Bars ? 1.0 / static_cast<double>(series.x.size()) : 0.03;
        for (const double x : series.x) extent.add(x);
        for (const double x : series.from) extent.add(x);
        if (!isParity(figure)) continue;
        for (const double y : series.y) extent.add(y);
    }
    return extent.padded(margin);
}

Span ySpanWithin(const Figure& figure, Span x, bool fromZero) {
    if (isParity(figure)) return x;
    if (const auto& map = figure.heatMap) return cellsSpan(map->firstY, map->stepY, map->rows);
    // The room above the names is for the labels of guides.
    if (const auto count = static_cast<double>(figure.y.names.size()); count > 0)
        return {-0.6, count + (figure.guides.size() > 1 ? 0.6 : -0.4)};
    Extent extent;

    for (const Series& series : figure.series) {
        if (isJoined(series.mark)) addCrossings(extent, series, x);
        for (std::size_t i = 0; i < series.x.size(); ++i) {
            if (series.x[i] < x.from || series.x[i] > x.to) continue;
            extent.add(series.y[i]);
            if (!series.from.empty()) extent.add(series.from[i]);
        }
    }
    // The first level shows how much room there is before it is reached.
    const auto level = std::ranges::find(figure.guides, Guide::Kind::Horizontal, &Guide::kind);
    if (level != figure.guides.end()) extent.add(level->value);
    if (!fromZero) return extent.padded(0.1);
    // The room above is for a curve to rise into while a slider holds the axes.
    extent.add(0);
    const double top = extent.padded(0.2).to;
    return {std::min(-0.01 * top, extent.lowest()), top};
}

Span keptWithin(Span wanted, Span whole) {
    const double most = whole.to - whole.from;
    const double width = std::clamp(wanted.to - wanted.from, most * 1e-4, most);
    const double from = std::max(whole.from, std::min(wanted.from, whole.to - width));
    return {from, from + width};
}

}  // namespace digestwin
