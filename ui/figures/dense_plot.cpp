#include <functional>

#include <qcustomplot.h>

#include "core/qt_text.h"
#include "ui/figures/figure_view.h"
#include "ui/figures/plot_notes.h"
#include "ui/figures/plot_parts.h"
#include "ui/figures/plot_ranges.h"

namespace digestwin {
namespace {

/// Lets a function paint on one of the plot's layers.
class Painted final : public QCPLayerable {
public:
    Painted(QCustomPlot* plot, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layer), paint_(std::move(paint)) {}

protected:
    [[nodiscard]] QRect clipRect() const override { return mParentPlot->axisRect()->rect(); }
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
        painter->setAntialiasing(false);
    }
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QPainter&)> paint_;
};

class DensePlot final : public FigureView {
public:
    explicit DensePlot(Dress dress) : dress_(dress), plot_(new QCustomPlot(this)) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(plot_);
        plot_->setMinimumSize(120, 70);
        plot_->setFocusPolicy(Qt::NoFocus);
        plot_->setPlottingHint(QCP::phFastPolylines, dress != Dress::Printed);
        plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
        plot_->axisRect()->setRangeDrag(Qt::Horizontal);
        plot_->axisRect()->setRangeZoom(Qt::Horizontal);
        plot_->axisRect()->setMinimumMargins({dress == Dress::Bare ? 48 : 0, 6, 16, 0});
        if (dress == Dress::Printed) addTitleAndLegend();

        // The plot owns these.
        new Painted(plot_, "grid", [this](QPainter& painter) { notes().paintBands(painter); });
        new Painted(plot_, "axes", [this](QPainter& painter) {
            notes().paintGuides(painter);
            notes().paintContoursAndMarkers(painter);
        });
        new Painted(plot_, "overlay", [this](QPainter& painter) {
            if (playhead_) notes().paintPlayhead(painter, *playhead_, veilFuture_);
            if (cursor_) notes().paintCursor(painter, *cursor_);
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

    void draw(std::shared_ptr<const Figure> figure, const Theme& theme) override {
        figure_ = std::move(figure);
        theme_ = &theme;
        plot_->setBackground(theme.surface);
        style(*plot_->xAxis, figure_->x,
              dress_ == Dress::Bare ? toQString(" " + figure_->x.unit) : QString());
        style(*plot_->yAxis, figure_->y, {});
        plot_->clearPlottables();
        if (const auto& map = figure_->heatMap) addHeatMap(*plot_, *map, colourScale(*map), theme);
        for (const bool reference : {true, false}) {
            for (const Series& series : figure_->series) {
                if (series.reference != reference) continue;
                const QCPAbstractPlottable& drawn = addSeries(*plot_, series, theme);
                if (series.name.empty()) drawn.removeFromLegend();
            }
        }

        if (title_ != nullptr) {
            title_->setText(titleOf(*figure_));
            caption_->setText(captionOf(*figure_));
            plot_->legend->setVisible(figure_->series.size() > 1);
        }
        fitAxes();
    }

    void paintOn(QPaintDevice& device, QSize size) override {
        QCPPainter painter(&device);
        painter.setModes(QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic |
                         QCPPainter::pmVectorized);
        plot_->toPainter(&painter, size.width(), size.height());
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

private:
    void addTitleAndLegend() {
        QCPLayoutGrid* layout = plot_->plotLayout();
        title_ = new QCPTextElement(plot_, {}, figureFont(14));
        title_->setMargins({0, 8, 0, 0});
        caption_ = new QCPTextElement(plot_, {}, figureFont(kCaptionPixels));
        for (QCPTextElement* text : {caption_, title_}) {
            layout->insertRow(0);
            layout->addElement(0, 0, text);
        }
        layout->addElement(3, 0, plot_->legend);
        layout->setRowStretchFactor(3, 0.001);
        plot_->legend->setFillOrder(QCPLegend::foColumnsFirst);
        plot_->legend->setWrap(4);
        plot_->legend->setMargins({60, 0, 20, 6});
        plot_->legend->setBorderPen(Qt::NoPen);
        plot_->legend->setFont(figureFont(12));
    }

    void style(QCPAxis& axis, const Axis& description, const QString& suffix) const {
        const int pixels = dress_ == Dress::Printed ? 12 : 11;
        axis.setTicker(tickerFor(axis, description, suffix));
        axis.setLabel(dress_ == Dress::Bare || description.dates ? QString()
                                                                 : titleOf(description));
        axis.setLabelFont(figureFont(pixels));
        axis.setLabelColor(theme_->text);
        axis.setLabelPadding(3);
        axis.setTickLabelFont(figureFont(pixels - 1));
        axis.setTickLabelColor(description.names.empty() ? theme_->faintText : theme_->text);
        axis.setTickLabelPadding(3);
        axis.setNumberFormat("g");
        axis.setSubTicks(false);
        axis.setTickLength(0, 3);
        axis.setBasePen(QPen(withAlpha(theme_->faintText, 140), 0));
        axis.setTickPen(axis.basePen());
        axis.grid()->setPen(QPen(withAlpha(theme_->line, 130), 0));
        axis.grid()->setZeroLinePen(Qt::NoPen);
    }

    QCPColorScale& colourScale(const HeatMap& map) {
        if (scale_ == nullptr) {
            scale_ = new QCPColorScale(plot_);
            scale_->setBarWidth(9);
            scale_->setRangeDrag(false);
            scale_->setRangeZoom(false);
            plot_->plotLayout()->addElement(title_ == nullptr ? 0 : 2, 1, scale_);
            auto* margins = new QCPMarginGroup(plot_);
            plot_->axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
            scale_->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
        }
        style(*scale_->axis(), {.names = map.classes}, {});
        return *scale_;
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
        if (dress_ != Dress::Printed) plot_->replot(QCustomPlot::rpQueuedReplot);
    }

    void repaintOverlay() {
        if (isVisible()) plot_->layer("overlay")->replot();
    }

    [[nodiscard]] PlotNotes notes() const {
        const QCPRange x = plot_->xAxis->range();
        const QCPRange y = plot_->yAxis->range();
        return {
            *figure_, *theme_, plot_->axisRect()->rect(), {x.lower, x.upper}, {y.lower, y.upper}};
    }

    Dress dress_;
    QCustomPlot* plot_;
    QCPTextElement* title_ = nullptr;
    QCPTextElement* caption_ = nullptr;
    QCPColorScale* scale_ = nullptr;
    std::shared_ptr<const Figure> figure_ = std::make_shared<Figure>();
    const Theme* theme_ = &Theme::current();
    std::optional<Span> zoom_;
    std::optional<double> cursor_;
    std::optional<double> playhead_;
    QPoint pressedAt_;
    bool veilFuture_ = false;
    bool held_ = false;
};

}  // namespace

std::unique_ptr<FigureView> makeDensePlot(Dress dress) {
    return std::make_unique<DensePlot>(dress);
}

}  // namespace digestwin
