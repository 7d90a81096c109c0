#include "ui/figures/look.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <QFontDatabase>
#include <QGuiApplication>
#include <QPainter>
#include <QTextLayout>

namespace digestwin {
namespace {

/// The `place`th of `count` evenly spaced greys.
QColor greyBetween(int first, int last, int place, int count) {
    const int level = first + (last - first) * place / std::max(1, count - 1);
    return {level, level, level};
}

constexpr std::array kDashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine,
                             Qt::DashDotDotLine};

/// By its place among the series that are drawn as it is. A band goes with the line of its colour.
Ink greyInkOf(const Figure& figure, const Series& series) {
    std::set<int> colours;
    for (const Series& other : figure.series) {
        if (other.mark == (series.mark == Mark::Area ? Mark::Line : series.mark))
            colours.insert(other.colour);
    }
    const auto place =
        static_cast<int>(std::distance(colours.begin(), colours.find(series.colour)));
    const auto count = static_cast<int>(colours.size());
    if (series.mark == Mark::Line)
        return {greyBetween(0, 0x60, place % 2, 2), kDashes.at(place % kDashes.size()), place};
    if (series.mark == Mark::Points) {
        const bool lined = std::ranges::count(figure.series, Mark::Line, &Series::mark) > 0;
        return {greyBetween(lined ? 0x70 : 0, 0x98, place, count), Qt::SolidLine, place};
    }
    if (series.mark == Mark::Area) return {Qt::black, kDashes.at(place % kDashes.size())};
    return {greyBetween(count > 2 ? 0x38 : 0x58, 0xc8, place, count)};
}

}  // namespace

Look Look::onPaper(bool grey) {
    static const Theme kPaper = [] {
        Theme theme = Theme::light();
        theme.text = Qt::black;
        theme.faintText = 0x383838;
        theme.line = 0xd4d4d4;
        return theme;
    }();
    return {&kPaper, true, grey};
}

QFont Look::font(int pixels) const {
    if (!printed) return figureFont(pixels);
    // What journals ask for. Linux has Liberation Sans, of the same widths, in its place.
    QFont font("Arial");
    font.setStyleHint(QFont::SansSerif);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    font.setPixelSize(pixels);
    return font;
}

Ink Look::inkOf(const Figure& figure, const Series& series) const {
    // Once the palette runs out, its colours come again in dashes.
    const Qt::PenStyle dash = kDashes.at(series.colour / theme->series.size() % kDashes.size());
    Ink ink = grey ? greyInkOf(figure, series) : Ink{theme->ofSeries(series.colour), dash};
    if (series.mark == Mark::Area) {
        ink.colour.setAlpha(grey ? 40 : 60);
    } else if (series.reference) {
        ink.colour.setAlpha(80);
    } else if (series.mark == Mark::Layer) {
        ink.colour.setAlpha(200);
    }
    return ink;
}

QColor Look::ofClass(const HeatMap& map, int place) const {
    if (grey) return greyBetween(0xf4, 0x60, place, static_cast<int>(map.classes.size()));
    const bool chosen = place < std::ssize(map.classColours);
    return paled(theme->ofSeries(chosen ? map.classColours[place] : place), 0.6F, *theme);
}

QColor paled(QColor colour, float strength, const Theme& theme) {
    return QColor::fromRgbF(std::lerp(theme.surface.redF(), colour.redF(), strength),
                            std::lerp(theme.surface.greenF(), colour.greenF(), strength),
                            std::lerp(theme.surface.blueF(), colour.blueF(), strength));
}

QFont figureFont(int pixels) {
    const double usual = QFontDatabase::systemFont(QFontDatabase::GeneralFont).pointSizeF();
    QFont font = QGuiApplication::font();
    font.setPixelSize(qRound(pixels * std::max(1.0, font.pointSizeF() / usual)));
    return font;
}

QPainterPath markerOf(int shape) {
    // The corners of each, and the angle of the first, in half turns.
    constexpr auto kPolygons =
        std::to_array<std::pair<int, double>>({{3, -0.5}, {4, 0.25}, {3, 0.5}, {4, 0}});
    QPainterPath path;
    if (shape == 0) {
        path.addEllipse(QPointF(), 3, 3);
        return path;
    }
    const auto [corners, start] = kPolygons.at((shape - 1) % kPolygons.size());
    QPolygonF polygon;
    for (int corner = 0; corner <= corners; ++corner) {
        const double angle = std::numbers::pi * (start + 2.0 * corner / corners);
        polygon << 4 * QPointF(std::cos(angle), std::sin(angle));
    }
    path.addPolygon(polygon);
    return path;
}

void paintSwatch(QPainter& painter, const QRectF& box, Mark mark, const Ink& ink) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (mark == Mark::Line) {
        painter.setPen(
            QPen(ink.colour, ink.dash == Qt::SolidLine ? 2 : 1.2, ink.dash, Qt::FlatCap));
        painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
    } else if (mark == Mark::Points) {
        painter.fillPath(markerOf(ink.shape).translated(box.center()), ink.colour);
    } else {
        painter.fillRect(box, ink.colour);
    }
    painter.restore();
}

QStringList wrapped(const QString& text, const QFont& font, double width, int mostLines) {
    const QChar joiner(0x2060);  // Keeps a unit whole.
    const QString flat = QString(text)
                             .replace('\n', QChar::LineSeparator)
                             .replace('\t', ' ')
                             .replace('/', QString('/') + joiner);
    QTextLayout layout(flat, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        if (lines.size() + 1 >= mostLines) {
            const QString rest = flat.mid(line.textStart()).remove(joiner).simplified();
            lines << QFontMetricsF(font).elidedText(rest, Qt::ElideMiddle, width);
            break;
        }
        QString own = flat.mid(line.textStart(), line.textLength()).remove(joiner);
        while (!own.isEmpty() && own.back().isSpace()) own.chop(1);
        lines << own;
    }
    layout.endLayout();
    return text.isEmpty() ? QStringList() : lines;
}

}  // namespace digestwin
