#include "ui/figures/plot_notes.h"

#include <algorithm>
#include <utility>

#include <QPainter>

#include "core/qt_text.h"

namespace digestwin {
namespace {

constexpr int kNotePixels = 10;

}  // namespace

QPointF PlotNotes::pixel(double atX, double atY) const {
    const auto share = [](double value, Span span) {
        return std::clamp((value - span.from) / (span.to - span.from), -1.0, 2.0);
    };
    return {area.left() + share(atX, x) * area.width(),
            area.bottom() - 1 - share(atY, y) * area.height()};
}

QLineF PlotNotes::vertical(double at) const {
    return {pixel(at, y.to), pixel(at, y.from)};
}

void PlotNotes::paintBands(QPainter& painter) const {
    painter.setFont(figureFont(kNotePixels));
    painter.setPen(theme.faintText);
    for (const Band& band : figure.bands) {
        const QRectF shade = QRectF(pixel(band.from, y.to), pixel(band.to, y.from)) & area;
        painter.fillRect(shade, withAlpha(theme.faintText, 30));
        if (!shade.isEmpty())
            painter.drawText(shade.topLeft() + QPointF(4, kNotePixels), toQString(band.label));
    }
}

void PlotNotes::paintGuides(QPainter& painter) const {
    painter.setFont(figureFont(kNotePixels));
    painter.setPen(QPen(theme.faintText, 1, Qt::DashLine));
    // Written last, on a backing, so that no line crosses one out. One that would overlap is left
    // out.
    std::vector<std::pair<QRectF, QString>> labels;
    const auto write = [&](const QString& label, QPointF topLeft) {
        const QRectF box(topLeft,
                         QSizeF(painter.fontMetrics().horizontalAdvance(label), kNotePixels + 2));
        if (labels.empty() || !box.intersects(labels.back().first)) labels.emplace_back(box, label);
    };
    for (const Guide& guide : figure.guides) {
        const QString label = toQString(guide.label);

        if (guide.kind == Guide::Kind::Diagonal) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.drawLine(pixel(x.from, x.from), pixel(x.to, x.to));
        } else if (guide.kind == Guide::Kind::Horizontal) {
            const QLineF line(pixel(x.from, guide.value), pixel(x.to, guide.value));
            painter.drawLine(line);
            const double above = line.y1() - kNotePixels - 3;
            write(label, {line.x2() - painter.fontMetrics().horizontalAdvance(label) - 3,
                          above > area.top() ? above : line.y1()});
        } else {
            const QLineF line = vertical(guide.value);
            painter.drawLine(line);
            const double width = painter.fontMetrics().horizontalAdvance(label) + 3;
            write(label, line.p1() + QPointF(line.x1() + width < area.right() ? 3 : -width, 0));
        }
    }
    for (const auto& [box, label] : labels) {
        painter.fillRect(box, withAlpha(theme.surface, 200));
        painter.drawText(box, Qt::AlignVCenter | Qt::TextDontClip, label);
    }
}

void PlotNotes::paintContoursAndMarkers(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(figureFont(kNotePixels));
    painter.setPen(QPen(withAlpha(theme.text, 170), 1));
    std::vector<std::pair<QPointF, QString>> labels;
    for (const Contour& contour : figure.contours) {
        for (std::size_t i = 0; i + 1 < contour.x.size(); i += 2) {
            painter.drawLine(pixel(contour.x[i], contour.y[i]),
                             pixel(contour.x[i + 1], contour.y[i + 1]));
        }
        if (contour.x.empty()) continue;
        const std::size_t place = contour.x.size() * 3 / 4;
        labels.emplace_back(pixel(contour.x[place], contour.y[place]), toQString(contour.label));
    }
    painter.setPen(QPen(theme.surface, 1.5));
    painter.setBrush(theme.text);
    // Above and below in turn, as two may be close.
    double lift = -14;
    for (const Marker& marker : figure.markers) {
        const QPointF at = pixel(marker.x, marker.y);
        painter.drawEllipse(at, 5, 5);
        labels.emplace_back(at + QPointF(0, std::exchange(lift, -lift)), toQString(marker.label));
    }
    painter.setPen(theme.text);
    for (const auto& [at, label] : labels) {
        QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(label) + 4, kNotePixels + 3);
        box.moveCenter(at);
        painter.fillRect(box, withAlpha(theme.surface, 200));
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, label);
    }
}

void PlotNotes::paintPlayhead(QPainter& painter, double at, bool veilFuture) const {
    const QLineF line = vertical(at);
    if (veilFuture)
        painter.fillRect(QRectF(line.p1(), area.bottomRight()), withAlpha(theme.surface, 225));
    painter.setPen(QPen(theme.text, 1));
    painter.drawLine(line);
}

void PlotNotes::paintCursor(QPainter& painter, double at) const {
    painter.setPen(QPen(theme.accent, 1));
    painter.drawLine(vertical(at));
}

}  // namespace digestwin
