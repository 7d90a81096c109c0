#pragma once

#include "ui/figures/figure_view.h"

namespace digestwin {

/// Paints what a plot shows besides its series, into the rectangle between its axes.
struct PlotNotes {
    const Figure& figure;
    const Theme& theme;
    QRectF area;
    Span x;
    Span y;

    void paintBands(QPainter& painter) const;
    void paintGuides(QPainter& painter) const;
    void paintContoursAndMarkers(QPainter& painter) const;
    void paintPlayhead(QPainter& painter, double at, bool veilFuture) const;
    void paintCursor(QPainter& painter, double at) const;

    /// Kept near the area, as a dashed line is slow to draw to a far-off point.
    [[nodiscard]] QPointF pixel(double atX, double atY) const;
    [[nodiscard]] QLineF vertical(double at) const;
};

}  // namespace digestwin
