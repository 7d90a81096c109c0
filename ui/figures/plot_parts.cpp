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
        const int wanted = axis_.orientation() == Qt::Vertical ? room.height() / 35
                                                               : room.width() / (dates_ ? 100 : 70);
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

/// Names at the whole numbers. Where they would overlap, only every second or third is written.
class NameTicker final : public QCPAxisTicker {
public:
    NameTicker(const QCPAxis& axis, std::vector<std::string> names)
        : axis_(axis), names_(std::move(names)) {}

    void generate(const QCPRange& /*range*/, const QLocale& /*locale*/, QChar /*format*/,
                  int /*precision*/, QVector<double>& ticks, QVector<double>* /*subTicks*/,
                  QVector<QString>* labels) override {
        const QSize room = axis_.parentPlot()->viewport().size();
        const QFontMetrics metrics(axis_.tickLabelFont());
        const int count = static_cast<int>(names_.size());
        const bool upright = axis_.orientation() == Qt::Vertical;
        const int step = upright ? 1 + count * (axis_.tickLabelFont().pixelSize() + 1) /
                                           std::max(1, room.height() - 40)
                                 : 1;
        const int widest = upright ? room.width() * 2 / 5 : room.width() * 2 / 3 / count;
        ticks.clear();
        if (labels != nullptr) labels->clear();
        for (int place = count - 1; place >= 0; place -= step) {
            ticks.prepend(place);
            if (labels != nullptr)
                labels->prepend(
                    metrics.elidedText(toQString(names_[place]), Qt::ElideMiddle, widest));
        }
    }

private:
    const QCPAxis& axis_;
    std::vector<std::string> names_;
};

QVector<double> vectorOf(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

QCPGraph& addGraph(QCustomPlot& plot, const Series& series, const std::vector<double>& y) {
    QVector<QCPGraphData> points(std::ssize(series.x));
    std::ranges::transform(series.x, y, points.begin(),
                           [](double key, double value) { return QCPGraphData(key, value); });
    QCPGraph& graph = *plot.addGraph();
    graph.data()->set(points, series.mark != Mark::Points);
    graph.setPen(Qt::NoPen);
    return graph;
}

QCPAbstractPlottable& addBars(QCustomPlot& plot, const Series& series, QColor colour) {
    auto* bars = new QCPBars(plot.xAxis, plot.yAxis);
    bars->setData(vectorOf(series.x), vectorOf(series.y), true);
    bars->setWidth(series.x.size() > 1 ? 0.9 * (series.x[1] - series.x[0]) : 1);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
    return *bars;
}

/// As boxes of a box plot that lies on its side, without whiskers.
QCPAbstractPlottable& addSpans(QCustomPlot& plot, const Series& series, QColor colour) {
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
    return *boxes;
}

QCPAbstractPlottable& addMarks(QCustomPlot& plot, const Series& series, QColor colour) {
    if (series.mark == Mark::Bars) return addBars(plot, series, colour);
    if (series.mark == Mark::Spans) return addSpans(plot, series, colour);
    QCPGraph& graph = addGraph(plot, series, series.y);
    if (series.mark == Mark::Area || series.mark == Mark::Layer) {
        QCPGraph& lower = addGraph(plot, series, series.from);
        lower.removeFromLegend();
        graph.setChannelFillGraph(&lower);
        graph.setBrush(withAlpha(colour, series.mark == Mark::Area ? kAreaAlpha : 200));
    } else if (series.mark == Mark::Line && series.x.size() > 1) {
        graph.setPen(QPen(colour, 1));
    } else {
        graph.setLineStyle(QCPGraph::lsNone);
        const bool crowded = series.x.size() > 500;
        graph.setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, QPen(Qt::NoPen),
                                              withAlpha(colour, crowded ? 110 : 170),
                                              crowded ? 3 : 4.5));
    }
    return graph;
}

QCPColorGradient gradientOf(const HeatMap& map, const Theme& theme) {
    QCPColorGradient colours;
    colours.setNanHandling(QCPColorGradient::nhTransparent);
    if (map.shading == HeatMap::Shading::Diverging) {
        colours.setColorStops(
            {{0, theme.ofSeries(5)}, {0.5, theme.surface}, {1, theme.ofSeries(0)}});
    } else if (map.shading == HeatMap::Shading::Rising) {
        colours.setColorStops({{0, theme.surface}, {1, theme.ofSeries(0)}});
    }
    const auto count = static_cast<double>(map.classes.size());
    for (int place = 0; place < count; ++place) {
        // Pale enough for what is drawn on top.
        const QColor colour = withAlpha(
            theme.ofSeries(place < std::ssize(map.classColours) ? map.classColours[place] : place),
            150);
        for (const double edge : {1e-6, 1 - 1e-6})
            colours.setColorStopAt((place + edge) / count, colour);
    }
    return colours;
}

}  // namespace

QSharedPointer<QCPAxisTicker> tickerFor(const QCPAxis& axis, const Axis& description,
                                        const QString& suffix) {
    if (description.names.empty()) return QSharedPointer<Ticker>::create(axis, description, suffix);
    return QSharedPointer<NameTicker>::create(axis, description.names);
}

QCPAbstractPlottable& addSeries(QCustomPlot& plot, const Series& series, const Theme& theme) {
    QCPAbstractPlottable& marks = addMarks(
        plot, series, withAlpha(theme.ofSeries(series.colour), series.reference ? 80 : 255));
    marks.setName(toQString(series.name));
    return marks;
}

void addHeatMap(QCustomPlot& plot, const HeatMap& map, QCPColorScale& scale, const Theme& theme) {
    auto* cells = new QCPColorMap(plot.xAxis, plot.yAxis);
    cells->data()->setSize(map.columns(), map.rows);
    // The ranges are those of the cells' middles, which says nothing of the width of a lone column.
    const auto rangeOf = [](double first, double step, int count) {
        const double lone = count == 1 ? step / 2 : 0;
        return QCPRange(first - lone, first + step * (count - 1) + lone);
    };
    cells->data()->setRange(rangeOf(map.firstX, map.stepX, map.columns()),
                            rangeOf(map.firstY, map.stepY, map.rows));
    for (int i = 0; i < std::ssize(map.values); ++i)
        cells->data()->setCell(i / map.rows, i % map.rows, map.values[i]);
    cells->setInterpolate(false);
    cells->setColorScale(&scale);
    cells->removeFromLegend();
    scale.setGradient(gradientOf(map, theme));
    scale.setDataRange(map.shading == HeatMap::Shading::Classes
                           ? QCPRange(-0.5, static_cast<double>(map.classes.size()) - 0.5)
                           : QCPRange(map.lowest, map.highest));
}

}  // namespace digestwin
