#include <functional>

#include <qcustomplot.h>

#include "core/qt_text.h"
#include "ui/figures/figure_view.h"
#include "ui/figures/plot_keys.h"
#include "ui/figures/plot_notes.h"
#include "ui/figures/plot_parts.h"
#include "ui/figures/plot_ranges.h"
#include "ui/figures/thinning.h"

namespace digestwin {
namespace {

/// Lets a function paint within some axes, on one of the plot's layers.
class Painted final : public QCPLayerable {
public:
    Painted(QCPAxisRect* within, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(within->parentPlot(), layer, within),
          within_(within),
          paint_(std::move(paint)) {}

    int beyond = 0;  ///< The pixels that it may also take at their right.

protected:
    [[nodiscard]] QRect clipRect() const override {
        return within_->rect().adjusted(0, 0, beyond, 0);
    }
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
        painter->setAntialiasing(false);
    }
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    QCPAxisRect* within_;
    std::function<void(QPainter&)> paint_;
};

class DensePlot final : public FigureView {
public:
    explicit DensePlot(Dress dress) : dress_(dress), plot_(new QCustomPlot(this)) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(plot_);
        setFocusPolicy(Qt::TabFocus);
        plot_->setMinimumSize(120, 70);
        plot_->setFocusPolicy(Qt::NoFocus);
        plot_->setAutoAddPlottableToLegend(false);
        plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
        QCPAxisRect* axes = plot_->axisRect();
        axes->setRangeDrag(Qt::Horizontal);
        axes->setRangeZoom(Qt::Horizontal);

        // The plot owns these.
        new Painted(axes, "grid", [this](QPainter& painter) { notes().paintBands(painter); });
        labels_ = new Painted(axes, "axes", [this](QPainter& painter) {
            notes().paintGuides(painter);
            notes().paintContoursAndMarkers(painter);
        });
        new Painted(axes, "overlay", [this](QPainter& painter) {
            if (playhead_) notes().paintPlayhead(painter, *playhead_, veilFuture_);
            if (cursor_) notes().paintCursor(painter, *cursor_);
            if (hasFocus()) notes().paintFocus(painter, figure_->heatMap ? keyed_.y : kMissing);
        });

        connect(
            plot_->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
            [this](const QCPRange& range) {
                const Span whole = wholeXSpan(*figure_);
                const bool all = range.size() >= whole.to - whole.from;
                Q_EMIT zoomed(all ? std::nullopt
                                  : std::optional(keptWithin({range.lower, range.upper}, whole)));
            });
        connect(plot_, &QCustomPlot::mouseDoubleClick, this,
                [this] { Q_EMIT zoomed(std::nullopt); });
        connect(plot_, &QCustomPlot::mousePress, this,
                [this](const QMouseEvent* event) { pressedAt_ = event->pos(); });
        connect(plot_, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
            const QPoint at = event->pos();
            if ((at - pressedAt_).manhattanLength() < 4 && plot_->axisRect()->rect().contains(at))
                Q_EMIT picked(plot_->xAxis->pixelToCoord(at.x()),
                              plot_->yAxis->pixelToCoord(at.y()));
        });
        connect(plot_, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
            const bool inside = plot_->axisRect()->rect().contains(event->pos());
            Q_EMIT hovered(inside ? std::optional(plot_->xAxis->pixelToCoord(event->position().x()))
                                  : std::nullopt);
        });
    }

    void draw(std::shared_ptr<const Figure> figure, const Look& look) override {
        dressFor(std::move(figure), look);
        addAll(std::identity());
        fitTitles(size());
        fitAxes();
    }

    void print(const Figure& figure, const Look& look, const Canvas& canvas, QSize size) override {
        dressFor(std::make_shared<const Figure>(figure), look);
        fitAxes();
        PlotNotes shown = notes();
        if (figure.y.names.empty() && !figure.heatMap && !isParity(figure)) {
            // Labels stand above the data. The plot is not laid out yet, so its area is a guess.
            shown.area = QRectF({}, size - QSize(70, 45));
            const double taken = std::min(0.4, shown.labelDepth() / shown.area.height());
            shown.y.to = std::lerp(shown.y.from, shown.y.to, 1 / (1 - std::max(0.0, taken - 0.06)));
            plot_->yAxis->setRangeUpper(shown.y.to);
        }
        labels_->beyond = qCeil(shown.marginForLabels());
        plot_->axisRect()->setMinimumMargins({0, 6, std::max(16, labels_->beyond + 2), 0});
        addAll([&](const Series& series) { return thinned(series, shown.x, shown.y, size); });
        fitTitles(size);
        plot_->toPainter(&canvas.plotPainter(), size.width(), size.height());
    }

    void zoomTo(std::optional<Span> span) override {
        zoom_ = span;
        fitAxes();
    }

    void holdAxes(bool held) override {
        held_ = held;
        if (!held) fitAxes();
    }

    void setCursorAt(std::optional<double> x) override {
        if (std::exchange(cursor_, x) != x) repaintOverlay();
    }

    void setPlayhead(double x, bool veilFuture) override {
        if (playhead_ == x && veilFuture_ == veilFuture) return;
        playhead_ = x;
        veilFuture_ = veilFuture;
        repaintOverlay();
    }

protected:
    void leaveEvent(QEvent* /*event*/) override { Q_EMIT hovered(std::nullopt); }

    void resizeEvent(QResizeEvent* /*event*/) override {
        fitTitles(size());
        plot_->replot(QCustomPlot::rpQueuedReplot);
    }

    void focusInEvent(QFocusEvent* /*event*/) override { repaintOverlay(); }

    void focusOutEvent(QFocusEvent* /*event*/) override {
        Q_EMIT hovered(std::nullopt);
        repaintOverlay();
    }

    void keyPressEvent(QKeyEvent* event) override {
        const PlotNotes shown = notes();
        const auto moved =
            movedByKey(*figure_, {cursor_.value_or(kMissing), keyed_.y, shown.x}, *event);
        if (!moved) {
            event->ignore();
            return;
        }
        keyed_ = *moved;
        plot_->xAxis->setRange(keyed_.shown.from, keyed_.shown.to);
        Q_EMIT hovered(keyed_.x);
        repaintOverlay();
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            Q_EMIT picked(keyed_.x, keyed_.y);
    }

private:
    /// All but the series.
    void dressFor(std::shared_ptr<const Figure> figure, const Look& look) {
        figure_ = std::move(figure);
        look_ = look;
        setAccessibleName(tr("Plot of %1").arg(toQString(figure_->title)));
        plot_->setBackground(look.theme->surface);
        plot_->setPlottingHint(QCP::phFastPolylines, !look.printed);
        plot_->axisRect()->setMinimumMargins(
            {dress_ == Dress::Bare ? look.font(48).pixelSize() : 0, 6, 16, 0});
        style(*plot_->xAxis, figure_->x,
              dress_ == Dress::Bare ? toQString(" " + figure_->x.unit) : QString());
        style(*plot_->yAxis, figure_->y, {});
        plot_->clearPlottables();
        if (const auto& map = figure_->heatMap) {
            addHeatMap(*plot_, *map, look);
            // On paper, the legend has the classes.
            if (!look.printed || map->classes.empty()) showColourBar(*map);
        }
    }

    template <class Prepare>
    void addAll(const Prepare& prepare) {
        for (const bool reference : {true, false}) {
            for (const Series& series : figure_->series) {
                if (series.reference == reference)
                    addSeries(*plot_, prepare(series), look_.inkOf(*figure_, series), look_);
            }
        }
    }

    void style(QCPAxis& axis, const Axis& description, const QString& suffix) const {
        const Theme& theme = *look_.theme;
        const int pixels = look_.printed ? 12 : 11;

        axis.setTicker(tickerFor(axis, description, suffix));

        axis.setLabelFont(look_.font(pixels));
        axis.setLabelColor(theme.text);
        axis.setLabelPadding(3);
        axis.setTickLabelFont(look_.font(pixels - 1));
        axis.setTickLabelColor(description.names.empty() ? theme.faintText : theme.text);
        axis.setTickLabelPadding(3);
        axis.setNumberFormat("g");
        axis.setSubTicks(false);
        axis.setTickLength(0, 3);
        axis.setBasePen(QPen(withAlpha(theme.faintText, 140), 0));
        axis.setTickPen(axis.basePen());
        axis.grid()->setPen(QPen(withAlpha(theme.line, 130), 0));
        axis.grid()->setZeroLinePen(Qt::NoPen);
    }

    /// QCustomPlot's own would be a bitmap on paper.
    void showColourBar(const HeatMap& map) {
        if (bar_ == nullptr) {
            auto* box = new QCPAxisRect(plot_, false);
            bar_ = box->addAxis(QCPAxis::atRight);
            box->setMinimumSize(9, 20);
            box->setMaximumSize(9, QWIDGETSIZE_MAX);
            box->setMinimumMargins({0, 6, 0, 0});
            plot_->plotLayout()->addElement(0, 1, box);
            auto* margins = new QCPMarginGroup(plot_);
            for (QCPAxisRect* own : {plot_->axisRect(), box})
                own->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
            new Painted(box, "main", [this, box](QPainter& painter) {
                if (const auto& shown = figure_->heatMap)
                    paintColourBar(painter, box->rect(), *shown, look_);
            });
        }
        style(*bar_, {.names = map.classes}, {});
        bar_->setRange(colourRangeOf(map).first, colourRangeOf(map).second);
    }

    /// A title that is longer than its axis wraps.
    void fitTitles(QSize room) {
        const auto fit = [this](QCPAxis& axis, const Axis& description, double length) {
            const bool titled = look_.printed || (dress_ != Dress::Bare && !description.dates);
            axis.setLabel(
                titled ? wrapped(titleOf(description), axis.labelFont(), length, 3).join('\n')
                       : QString());
        };
        fit(*plot_->xAxis, figure_->x,
            room.width() * (figure_->y.names.empty() ? 0.8 : 0.9 - kNamesShare));
        fit(*plot_->yAxis, figure_->y, room.height() - (look_.printed ? 45 : 25));
    }

    void fitAxes() {
        const Span whole = wholeXSpan(*figure_);
        const Span x = zoom_ ? keptWithin(*zoom_, whole) : whole;
        const QSignalBlocker blocker(plot_->xAxis);
        plot_->xAxis->setRange(x.from, x.to);
        if (!held_) {
            const Span y = ySpanWithin(*figure_, x, figure_->y.fromZero && !zoom_);
            plot_->yAxis->setRange(y.from, y.to);
        }
        if (!look_.printed) plot_->replot(QCustomPlot::rpQueuedReplot);
    }

    void repaintOverlay() {
        if (isVisible()) plot_->layer("overlay")->replot();
    }

    [[nodiscard]] PlotNotes notes() const {
        const QCPRange x = plot_->xAxis->range();
        const QCPRange y = plot_->yAxis->range();
        return {*figure_, look_, plot_->axisRect()->rect(), {x.lower, x.upper}, {y.lower, y.upper}};
    }

    Dress dress_;
    QCustomPlot* plot_;
    Painted* labels_ = nullptr;
    QCPAxis* bar_ = nullptr;
    std::shared_ptr<const Figure> figure_ = std::make_shared<Figure>();
    Look look_ = Look::onScreen();
    std::optional<Span> zoom_;
    std::optional<double> cursor_;
    std::optional<double> playhead_;
    KeyedView keyed_;
    QPoint pressedAt_;
    bool veilFuture_ = false;
    bool held_ = false;
};

}  // namespace

Canvas::Canvas(QPaintDevice& device) : painter_(std::make_shared<QCPPainter>(&device)) {
    painter_->setModes(QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic |
                       QCPPainter::pmVectorized);
}

QPainter& Canvas::painter() const {
    return *painter_;
}

std::unique_ptr<FigureView> makeDensePlot(Dress dress) {
    return std::make_unique<DensePlot>(dress);
}

}  // namespace digestwin
