#include "ui/figures/plot_notes.h"

#include <algorithm>
#include <utility>

#include <QPainter>

#include "core/qt_text.h"

namespace digestwin {
namespace {

constexpr int kNotePixels = 10;

/// Written last, on a backing, so that no line crosses one out.
class Labels {
public:
    explicit Labels(const PlotNotes& notes)
        : font_(notes.look.font(kNotePixels)),
          area_(notes.area.adjusted(0, 0, notes.marginForLabels(), 0)) {}

    [[nodiscard]] QSizeF sizeOf(const QString& text) const {
        return {QFontMetricsF(font_).horizontalAdvance(text) + 4, font_.pixelSize() + 3.0};
    }

    /// It is moved into the plot, and then up or down past those before it. One that finds no room
    /// in so many `rows` is left out.
    void add(const QString& text, QPointF topLeft, int rows = 2) {
        const QSizeF size = sizeOf(text);
        const double left =
            std::max(area_.left() + 1, std::min(topLeft.x(), area_.right() - size.width()));
        const double top =
            std::max(area_.top(), std::min(topLeft.y(), area_.bottom() - size.height() - 1));
        QRectF box({left, top}, size);
        for (int row = 0; row < rows && !text.isEmpty() && box.top() >= area_.top(); ++row) {
            const auto other = crossedBy(box);
            if (other == placed_.end()) {
                placed_.emplace_back(box, text);
                return;
            }
            const double past = size.height() + 0.5;
            box.moveTop(other->first.top() + (box.top() < other->first.top() ? -past : past));
        }
    }

    /// How far down they reach.
    [[nodiscard]] double depth() const {
        double lowest = area_.top();
        for (const auto& [box, text] : placed_) lowest = std::max(lowest, box.bottom());
        return lowest - area_.top();
    }

    void addAround(const QString& text, QPointF middle) {
        add(text, middle - QRectF({}, sizeOf(text)).center());
    }

    /// On the side of the dot that is furthest from the other dots and labels, within the plot.
    void addBeside(const QString& text, QPointF dot, const std::vector<QPointF>& dots) {
        const QSizeF size = sizeOf(text);
        const auto boxAt = [&](QPointF side) {
            const QPointF middle = dot + QPointF(side.x() * (size.width() / 2 + 6),
                                                 side.y() * (size.height() / 2 + 6));
            return QRectF(middle - QRectF({}, size).center(), size);
        };
        const auto roomAt = [&](QPointF side) {
            const QRectF box = boxAt(side);
            double room = area_.contains(box) && crossedBy(box) == placed_.end() ? 20 : -1;
            for (const QPointF other : dots) {
                const QPointF nearest(std::clamp(other.x(), box.left(), box.right()),
                                      std::clamp(other.y(), box.top(), box.bottom()));
                if (other != dot) room = std::min(room, QLineF(other, nearest).length());
            }
            return room;
        };
        add(text, boxAt(std::ranges::max({QPointF(0, -1),
                                          {0, 1},
                                          {-1, 0},
                                          {1, 0},
                                          {-0.8, -0.8},
                                          {0.8, 0.8},
                                          {0.8, -0.8},
                                          {-0.8, 0.8}},
                                         {}, roomAt))
                      .topLeft());
    }

    void paint(QPainter& painter, QColor ink, QColor backing) const {
        painter.setFont(font_);
        painter.setPen(ink);
        for (const auto& [box, text] : placed_) {
            painter.fillRect(box, withAlpha(backing, 200));
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
        }
    }

private:
    using Placed = std::vector<std::pair<QRectF, QString>>;

    [[nodiscard]] Placed::const_iterator crossedBy(const QRectF& box) const {
        return std::ranges::find_if(placed_,
                                    [&](const auto& own) { return own.first.intersects(box); });
    }

    QFont font_;
    QRectF area_;
    Placed placed_;
};

/// Those of bands and vertical guides. Paper has room made for more than one row.
Labels labelsAtTheTop(const PlotNotes& notes) {
    const int rows = notes.look.printed ? 3 : 1;
    Labels labels(notes);
    for (const Band& band : notes.figure.bands) {
        if (const QRectF shade = notes.shadeOf(band); !shade.isEmpty())
            labels.add(toQString(band.label), shade.topLeft(), rows);
    }
    for (const Guide& guide : notes.figure.guides) {
        if (guide.kind != Guide::Kind::Vertical || !notes.x.holds(guide.value)) continue;
        const QPointF top = notes.vertical(guide.value).p1();
        const double width = labels.sizeOf(toQString(guide.label)).width();
        labels.add(toQString(guide.label),
                   top + QPointF(top.x() + width < notes.area.right() ? 1 : -1 - width, 0), rows);
    }
    return labels;
}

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

QRectF PlotNotes::shadeOf(const Band& band) const {
    return QRectF(pixel(band.from, y.to), pixel(band.to, y.from)) & area;
}

void PlotNotes::paintBands(QPainter& painter) const {
    for (const Band& band : figure.bands) {
        if (!shadeOf(band).isEmpty())
            painter.fillRect(shadeOf(band), withAlpha(look.theme->faintText, 30));
    }
}

double PlotNotes::marginForLabels() const {
    double widest = 0;
    for (const Guide& guide : figure.guides) {
        if (look.printed && guide.kind == Guide::Kind::Horizontal && y.holds(guide.value) &&
            !guide.label.empty())
            widest = std::max(
                widest,
                QFontMetricsF(look.font(kNotePixels)).horizontalAdvance(toQString(guide.label)) +
                    6);
    }
    return widest;
}

double PlotNotes::labelDepth() const {
    return labelsAtTheTop(*this).depth();
}

void PlotNotes::paintGuides(QPainter& painter) const {
    QPen dashed(look.theme->faintText, look.printed ? 0.7 : 1, Qt::DashLine, Qt::FlatCap);
    if (look.printed) dashed.setDashPattern({7, 4});
    painter.setPen(dashed);
    painter.setRenderHint(QPainter::Antialiasing, look.printed);
    Labels labels = labelsAtTheTop(*this);
    for (const Guide& guide : figure.guides) {
        if (guide.kind == Guide::Kind::Diagonal) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.drawLine(pixel(x.from, x.from), pixel(x.to, x.to));
        } else if (guide.kind == Guide::Kind::Horizontal && y.holds(guide.value)) {
            const QLineF line(pixel(x.from, guide.value), pixel(x.to, guide.value));
            painter.drawLine(line);
            const QSizeF size = labels.sizeOf(toQString(guide.label));
            labels.add(toQString(guide.label),
                       line.p2() - (look.printed ? QPointF(-1, size.height() / 2)
                                                 : QPointF(size.width(), size.height() + 1)));
        } else if (guide.kind == Guide::Kind::Vertical && x.holds(guide.value)) {
            painter.drawLine(vertical(guide.value));
        }
    }
    labels.paint(painter, look.theme->faintText, look.theme->surface);
}

void PlotNotes::paintContoursAndMarkers(QPainter& painter) const {
    const Theme& theme = *look.theme;
    painter.setRenderHint(QPainter::Antialiasing);
    Labels labels(*this);
    std::vector<std::pair<QString, QPointF>> levels;
    painter.setPen(QPen(withAlpha(theme.text, 170), 1, Qt::SolidLine, Qt::FlatCap));
    for (const Contour& contour : figure.contours) {
        QPainterPath pieces;
        for (std::size_t i = 0; i + 1 < contour.x.size(); i += 2) {
            if (!x.holds(contour.x[i]) || !x.holds(contour.x[i + 1])) continue;
            pieces.moveTo(pixel(contour.x[i], contour.y[i]));
            pieces.lineTo(pixel(contour.x[i + 1], contour.y[i + 1]));
        }
        if (pieces.isEmpty()) continue;
        painter.strokePath(pieces, painter.pen());
        levels.emplace_back(toQString(contour.label),
                            pieces.elementAt(pieces.elementCount() * 3 / 4));
    }
    std::vector<Marker> markers = figure.markers;
    std::erase_if(markers,
                  [this](const Marker& own) { return !x.holds(own.x) || !y.holds(own.y); });
    std::vector<QPointF> dots;
    for (const Marker& marker : markers) dots.push_back(pixel(marker.x, marker.y));
    for (std::size_t i = 0; i < dots.size(); ++i)
        labels.addBeside(toQString(markers[i].label), dots[i], dots);
    for (const auto& [label, at] : levels) labels.addAround(label, at);
    labels.paint(painter, theme.text, theme.surface);
    painter.setPen(QPen(theme.surface, 1.5));
    painter.setBrush(theme.text);
    const double radius = look.printed ? 4 : 5;
    for (const QPointF dot : dots) painter.drawEllipse(dot, radius, radius);
}

void PlotNotes::paintFocus(QPainter& painter, double level) const {
    painter.setPen(QPen(look.theme->accent, 1));
    if (y.holds(level)) painter.drawLine(pixel(x.from, level), pixel(x.to, level));
    painter.setPen(QPen(look.theme->accent, 2));
    painter.drawRect(area.adjusted(1, 1, -1, -2));
}

void PlotNotes::paintPlayhead(QPainter& painter, double at, bool veilFuture) const {
    const QLineF line = vertical(at);
    if (veilFuture)
        painter.fillRect(QRectF(line.p1(), area.bottomRight()),
                         withAlpha(look.theme->surface, 225));
    painter.setPen(QPen(look.theme->text, 1));
    painter.drawLine(line);
}

void PlotNotes::paintCursor(QPainter& painter, double at) const {
    painter.setPen(QPen(look.theme->accent, 1));
    painter.drawLine(vertical(at));
}

}  // namespace digestwin
