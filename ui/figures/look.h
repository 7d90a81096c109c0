#pragma once

#include <QFont>
#include <QPainterPath>

#include "core/figure.h"
#include "ui/theme.h"

namespace digestwin {

/// What tells a series from the others.
struct Ink {
    QColor colour;
    Qt::PenStyle dash = Qt::SolidLine;
    int shape = 0;  ///< For markerOf.
};

/// The colours and the type of a figure, on the screen or on paper.
struct Look {
    const Theme* theme = nullptr;
    bool printed = false;
    bool grey = false;  ///< Dashes, shapes and greys take the place of hues.

    /// Follows the window's theme and font.
    static Look onScreen() { return {&Theme::current()}; }

    /// Follows neither.
    static Look onPaper(bool grey = false);

    /// Text of 12 pixels is that of the axes' titles on paper.
    [[nodiscard]] QFont font(int pixels) const;

    [[nodiscard]] Ink inkOf(const Figure& figure, const Series& series) const;

    /// Opaque, and pale enough for what is drawn on top.
    [[nodiscard]] QColor ofClass(const HeatMap& map, int place) const;
};

/// Opaque, and as the colour would look on the surface if only so much of it came through.
QColor paled(QColor colour, float strength, const Theme& theme);

/// On the screen, where it grows with the application's font.
QFont figureFont(int pixels);

/// Six units wide, around the origin. The first is a circle.
QPainterPath markerOf(int shape);

/// A series' sign in a legend.
void paintSwatch(QPainter& painter, const QRectF& box, Mark mark, const Ink& ink);

/// Broken between words, or within one that is wider than `width`. Beyond `mostLines`, the last is
/// shortened.
QStringList wrapped(const QString& text, const QFont& font, double width, int mostLines = 1 << 30);

}  // namespace digestwin
