#pragma once

#include "ui/figures/figure_view.h"

namespace digestwin {

/// Paints what a plot shows besides its series, into the rectangle between its axes.
struct PlotNotes {
    const Figure& figure;
    const Look& look;
    QRectF area;
    Span x;
    Span y;

    /// On paper, the labels of levels stand to the right of the plot, where they hide no data.
    [[nodiscard]] double marginForLabels() const;

    /// How many pixels the labels at the top take.
    [[nodiscard]] double labelDepth() const;

    void paintBands(QPainter& painter) const;
    void paintGuides(QPainter& painter) const;
    void paintContoursAndMarkers(QPainter& painter) const;
    void paintPlayhead(QPainter& painter, double at, bool veilFuture) const;
    void paintCursor(QPainter& painter, double at) const;

    /// A frame, and a line at the `level` that the keys have reached, unless it is missing.
    void paintFocus(QPainter& painter, double level) const;

    /// Kept near the area, as a dashed line is slow to draw to a far-off point.
    [[nodiscard]] QPointF pixel(double atX, double atY) const;
    [[nodiscard]] QLineF vertical(double at) const;
    [[nodiscard]] QRectF shadeOf(const Band& band) const;
};

}  // namespace digestwin
