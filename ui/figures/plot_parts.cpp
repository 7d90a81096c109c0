#include "ui/figures/plot_parts.h"

#include <qcustomplot.h>

#include "core/qt_text.h"
#include "core/text.h"
#include "ui/figures/figure_view.h"

namespace digestwin {
namespace {

/// Round numbers, or round dates.
class Ticker final : public QCPAxisTickerDateTime {
public:
    Ticker(const QCPAxis& axis, const Axis& description, QString suffix)
        : axis_(axis),
          dates_(description.dates),
          whole_(description.whole),
          suffix_(std::move(suffix)) {
        setDateTimeSpec(Qt::UTC);
    }

    void generate(const QCPRange& range, const QLocale& locale, QChar format, int precision,
                  QVector<double>& ticks, QVector<double>* /*subTicks*/,
                  QVector<QString>* labels) override {
        // The viewport, as the axes are laid out only after their ticks are known.
        const QSize room = axis_.parentPlot()->viewport().size() - QSize(60, 30);
        const int type = axis_.tickLabelFont().pixelSize();
        const int wanted = axis_.orientation() == Qt::Vertical
                               ? 2 * room.height() / (7 * type)
                               : room.width() / ((dates_ ? 10 : 7) * type);
        setTickCount(std::clamp(wanted, 3, 6));
        if (!dates_) {
            QCPAxisTicker numbers;
            numbers.setTickCount(tickCount());
            numbers.generate(range, locale, format, precision, ticks, nullptr, nullptr);
            if (whole_) ticks.removeIf([](double tick) { return tick != std::round(tick); });
            if (labels == nullptr) return;
            labels->clear();
            for (const double tick : ticks)
                labels->append(toQString(formatNumber(tick, 6)) + suffix_);
            return;
        }
        constexpr double kSecondsPerDay = 86400;
        // More ticks than days would repeat a date.
        setTickCount(std::clamp(static_cast<int>(range.size()), 1, tickCount()));
        setDateTimeFormat(range.size() > 150 ? "MMM yyyy" : "d MMM yy");

        QCPAxisTickerDateTime::generate(range * kSecondsPerDay, QLocale::c(), format, precision,
                                        ticks, nullptr, labels);
        for (double& tick : ticks) tick /= kSecondsPerDay;
    }

private:
    const QCPAxis& axis_;
    bool dates_;
    bool whole_;
    QString suffix_;
};

/// Names at the whole numbers. Beside the plot they wrap, or if they still overlap, only every
/// second or third is written. Below it they slant where they are too wide.
class NameTicker final : public QCPAxisTicker {
public:
    NameTicker(QCPAxis& axis, const std::vector<std::string>& names) : axis_(axis) {
        for (const std::string& name : names) names_ << toQString(name);
    }

    void generate(const QCPRange& /*range*/, const QLocale& /*locale*/, QChar /*format*/,
                  int /*precision*/, QVector<double>& ticks, QVector<double>* /*subTicks*/,
                  QVector<QString>* labels) override {
        const QSize room = axis_.parentPlot()->viewport().size();
        const QFont font = axis_.tickLabelFont();
        const int count = static_cast<int>(names_.size());
        const int tall = std::max(1, room.height() - 4 * font.pixelSize());
        int step = 1 + count * (font.pixelSize() + 1) / tall;
        int lines = std::clamp(tall / count / (font.pixelSize() + 3), 1, 3);
        double widest = kNamesShare * room.width();
        if (axis_.orientation() == Qt::Horizontal) {
            const double each = (1 - kNamesShare) * room.width() / count;
            const bool slanted = std::ranges::any_of(names_, [&](const QString& name) {
                return QFontMetricsF(font).horizontalAdvance(name) > each;
            });
            axis_.setTickLabelRotation(slanted ? -45 : 0);
            step = lines = 1;
            widest = std::max(each, 0.35 * room.height());
        }
        ticks.clear();
        if (labels != nullptr) labels->clear();
        for (int place = count - 1; place >= 0; place -= step) {
            ticks.prepend(place);
            if (labels != nullptr)
                labels->prepend(wrapped(names_[place], font, widest, lines).join('\n'));
        }
    }

private:
    QCPAxis& axis_;
    QStringList names_;
};

QVector<double> vectorOf(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

/// Qt takes seconds to fill the outline of a long, jagged line in an image, and next to no time for
/// the same line in short pieces.
class PiecedGraph final : public QCPGraph {
public:
    explicit PiecedGraph(QCustomPlot& plot) : QCPGraph(plot.xAxis, plot.yAxis) {}

protected:
    void drawLinePlot(QCPPainter* painter, const QVector<QPointF>& lines) const override {
        constexpr qsizetype kPiece = 8;
        if (!painter->modes().testFlag(QCPPainter::pmVectorized) ||
            painter->paintEngine()->type() != QPaintEngine::Raster) {
            QCPGraph::drawLinePlot(painter, lines);
            return;
        }
        QPen pen = painter->pen();
        double drawn = 0;
        for (qsizetype first = 0; first + 1 < lines.size(); first += kPiece) {
            // Each starts a segment early, so that every corner is joined, and dashes run on.
            const qsizetype from = std::max<qsizetype>(0, first - 1);
            if (pen.style() > Qt::SolidLine) pen.setDashOffset(drawn / pen.widthF());
            painter->setPen(pen);
            QCPGraph::drawLinePlot(painter, lines.mid(from, first + kPiece + 1 - from));
            for (qsizetype i = from; i + 1 < std::min(first + kPiece, lines.size()); ++i)
                drawn += std::fmax(0, QLineF(lines[i], lines[i + 1]).length());
        }
    }
};

QCPGraph& addGraph(QCustomPlot& plot, const Series& series, const std::vector<double>& y,
                   const Look& look) {
    QVector<QCPGraphData> points(std::ssize(series.x));
    std::ranges::transform(series.x, y, points.begin(),
                           [](double key, double value) { return QCPGraphData(key, value); });
    QCPGraph& graph = *new PiecedGraph(plot);
    graph.data()->set(points, series.mark != Mark::Points);
    graph.setPen(Qt::NoPen);
    graph.setAdaptiveSampling(!look.printed);  // What is printed has been thinned more finely.
    return graph;
}

void addBars(QCustomPlot& plot, const Series& series, QColor colour) {
    auto* bars = new QCPBars(plot.xAxis, plot.yAxis);
    bars->setData(vectorOf(series.x), vectorOf(series.y), true);
    bars->setWidth(series.x.size() > 1 ? 0.9 * (series.x[1] - series.x[0]) : 1);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
}

/// As boxes of a box plot that lies on its side, without whiskers.
void addSpans(QCustomPlot& plot, const Series& series, QColor colour) {
    auto* boxes = new QCPStatisticalBox(plot.yAxis, plot.xAxis);
    for (std::size_t i = 0; i < series.x.size(); ++i) {
        const auto [from, to] = std::minmax(series.from[i], series.x[i]);
        boxes->addData(series.y[i], from, from, from, to, to);
    }
    boxes->setWidth(0.65);
    boxes->setPen(QPen(colour, 1));
    boxes->setBrush(colour);
    boxes->setMedianPen(Qt::NoPen);
    boxes->setWhiskerPen(Qt::NoPen);
    boxes->setWhiskerBarPen(Qt::NoPen);
}

/// A width of 1 is drawn as one of the screen's own pixels. That is several times quicker, so long
/// lines keep it, though it is faint on a fine screen.
double widthOnScreen(const QCPGraph& line) {
    if (line.dataCount() <= 400) return 1.5;
    return line.dataCount() <= 1500 && line.parentPlot()->devicePixelRatioF() > 1 ? 1.1 : 1;
}

void showAsPoints(QCPGraph& graph, const Ink& ink, const Look& look) {
    const bool crowded = graph.dataCount() > 500;
    QCPScatterStyle points(QCPScatterStyle::ssCircle, QPen(Qt::NoPen),
                           withAlpha(ink.colour, crowded ? 110 : 170), crowded ? 3 : 4.5);
    if (ink.shape != 0) {
        points.setCustomPath(markerOf(ink.shape));
    } else if (look.printed && graph.dataCount() > 1000) {
        // In a file, the dot of an opaque pen takes a fifth of the room of a circle.
        points.setShape(QCPScatterStyle::ssDot);
        points.setPen(QPen(paled(ink.colour, 0.75F, *look.theme), 2, Qt::SolidLine, Qt::RoundCap));
    }
    graph.setLineStyle(QCPGraph::lsNone);
    graph.setScatterStyle(points);
}

QCPColorGradient gradientOf(const HeatMap& map, const Look& look) {
    const Theme& theme = *look.theme;
    QCPColorGradient colours;
    colours.setNanHandling(QCPColorGradient::nhTransparent);
    if (map.shading == HeatMap::Shading::Classes) {
        const auto count = static_cast<double>(map.classes.size());
        for (int place = 0; place < count; ++place) {
            for (const double edge : {1e-6, 1 - 1e-6})
                colours.setColorStopAt((place + edge) / count, look.ofClass(map, place));
        }
    } else if (look.grey) {
        colours.setColorStops({{0, QColor(0xf8f8f8)}, {1, QColor(0x383838)}});
    } else if (map.shading == HeatMap::Shading::Diverging) {
        colours.setColorStops(
            {{0, theme.ofSeries(5)}, {0.5, theme.surface}, {1, theme.ofSeries(0)}});
    } else {
        colours.setColorStops({{0, theme.surface}, {1, theme.ofSeries(0)}});
    }
    return colours;
}

/// On paper its cells are rectangles, where QCustomPlot would embed a bitmap.
class CellMap final : public QCPColorMap {
public:
    CellMap(QCustomPlot& plot, const HeatMap& map)
        : QCPColorMap(plot.xAxis, plot.yAxis),
          corner_(map.firstX - map.stepX / 2, map.firstY - map.stepY / 2),
          cell_(map.stepX, map.stepY) {
        mMapData->setSize(map.columns(), map.rows);
        // The ranges are those of the cells' middles, which says nothing of a lone column's width.
        const auto rangeOf = [](double first, double step, int count) {
            const double lone = count == 1 ? step / 2 : 0;
            return QCPRange(first - lone, first + step * (count - 1) + lone);
        };
        mMapData->setRange(rangeOf(map.firstX, map.stepX, map.columns()),
                           rangeOf(map.firstY, map.stepY, map.rows));
        for (int i = 0; i < std::ssize(map.values); ++i)
            mMapData->setCell(i / map.rows, i % map.rows, map.values[i]);
        setInterpolate(false);
    }

protected:
    void draw(QCPPainter* painter) override {
        if (!painter->modes().testFlag(QCPPainter::pmVectorized)) {
            QCPColorMap::draw(painter);
            return;
        }
        constexpr double kUnderlap = 0.5;
        const auto pixelOf = [this](int column, int row) {
            return coordsToPixels(corner_.x() + column * cell_.width(),
                                  corner_.y() + row * cell_.height());
        };
        for (int column = 0; column < mMapData->keySize(); ++column) {
            const auto colourOf = [&](int row) {
                const double value = mMapData->cell(column, row);
                return std::isnan(value) ? 0 : mGradient.color(value, mDataRange);
            };
            for (int first = 0, last = 1; first < mMapData->valueSize(); first = last++) {
                while (last < mMapData->valueSize() && colourOf(last) == colourOf(first)) ++last;
                const QRectF cells(pixelOf(column, last), pixelOf(column + 1, first));
                // Each reaches under those that follow, or a viewer would show seams.
                const QRectF shown = cells.adjusted(0, -kUnderlap, kUnderlap, 0) & clipRect();
                if (colourOf(first) != 0 && !shown.isEmpty())
                    painter->fillRect(shown, QColor(colourOf(first)));
            }
        }
    }

private:
    QPointF corner_;
    QSizeF cell_;
};

}  // namespace

QSharedPointer<QCPAxisTicker> tickerFor(QCPAxis& axis, const Axis& description,
                                        const QString& suffix) {
    axis.setTickLabelRotation(0);
    if (description.names.empty()) return QSharedPointer<Ticker>::create(axis, description, suffix);
    return QSharedPointer<NameTicker>::create(axis, description.names);
}

void addSeries(QCustomPlot& plot, const Series& series, const Ink& ink, const Look& look) {
    if (series.mark == Mark::Bars) {
        addBars(plot, series, ink.colour);
        return;
    }
    if (series.mark == Mark::Spans) {
        addSpans(plot, series, ink.colour);
        return;
    }
    QCPGraph& graph = addGraph(plot, series, series.y, look);
    if (series.mark == Mark::Area || series.mark == Mark::Layer) {
        QCPGraph& lower = addGraph(plot, series, series.from, look);
        graph.setChannelFillGraph(&lower);
        if (look.grey && series.mark == Mark::Area) {
            graph.setPen(QPen(QColor(0x707070), 0.5, ink.dash, Qt::FlatCap));
            lower.setPen(graph.pen());
        }
        graph.setBrush(ink.colour);
    } else if (series.mark == Mark::Line && series.x.size() > 1) {
        graph.setPen(QPen(ink.colour, look.printed ? 1.1 : widthOnScreen(graph), ink.dash,
                          Qt::FlatCap, Qt::RoundJoin));
    } else {
        showAsPoints(graph, ink, look);
    }
}

void addHeatMap(QCustomPlot& plot, const HeatMap& map, const Look& look) {
    auto* cells = new CellMap(plot, map);
    cells->setGradient(gradientOf(map, look));
    cells->setDataRange({colourRangeOf(map).first, colourRangeOf(map).second});
}

std::pair<double, double> colourRangeOf(const HeatMap& map) {
    if (map.shading != HeatMap::Shading::Classes) return {map.lowest, map.highest};
    return {-0.5, static_cast<double>(map.classes.size()) - 0.5};
}

void paintColourBar(QPainter& painter, const QRectF& bar, const HeatMap& map, const Look& look) {
    QCPColorGradient colours = gradientOf(map, look);
    const auto steps = static_cast<double>(map.classes.empty() ? 64 : map.classes.size());
    // Each lies over those below it, so there are no seams.
    for (int step = 0; step < steps; ++step) {
        painter.fillRect(bar.adjusted(0, 0, 0, -bar.height() * step / steps),
                         QColor(colours.color(step + 0.5, {0, steps})));
    }
}

}  // namespace digestwin
