// The only file that sees Qt Charts.
#include <algorithm>
#include <cmath>
#include <ranges>

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHorizontalBarSeries>
#include <QLegendMarker>
#include <QLineSeries>
#include <QVBoxLayout>
#include <QValueAxis>

#include "core/qt_text.h"
#include "ui/figures/figure_view.h"

namespace digestwin {
namespace {

constexpr double kBarWidth = 0.7;

/// Horizontal bars, with the first category at the top. Qt Charts reads all text as HTML.
class CategoryChart final : public FigureView {
public:
    explicit CategoryChart(Dress dress) : dress_(dress), view_(new QChartView(this)) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(view_);
        view_->setFrameShape(QFrame::NoFrame);
        view_->setFocusPolicy(Qt::NoFocus);
        view_->setMinimumSize(120, 70);
        view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        QChart* chart = view_->chart();
        chart->legend()->setAlignment(Qt::AlignBottom);
        chart->legend()->setReverseMarkers(true);
        chart->layout()->setContentsMargins(0, 0, 0, 0);

        chart->setBackgroundRoundness(0);
    }

    void draw(std::shared_ptr<const Figure> figure, const Theme& theme) override {
        QChart* chart = view_->chart();
        chart->removeAllSeries();
        for (QAbstractAxis* axis : chart->axes()) {
            chart->removeAxis(axis);
            delete axis;
        }
        view_->setBackgroundBrush(theme.surface);
        chart->setBackgroundBrush(theme.surface);
        chart->setTitleFont(figureFont(14));
        chart->setTitleBrush(theme.text);
        if (dress_ == Dress::Printed) {
            chart->setTitle(QString("<center>%1<br><span style='font-size:%2px'>%3</span></center>")
                                .arg(titleOf(*figure).toHtmlEscaped(),
                                     QString::number(kCaptionPixels),
                                     captionOf(*figure).toHtmlEscaped()));
        }

        auto* bars = new QHorizontalBarSeries;
        bars->setBarWidth(kBarWidth);
        double largest = 0;
        // Qt Charts counts from the bottom.
        for (const Series& series : figure->series | std::views::reverse) {
            auto* set = new QBarSet(toQString(series.name).toHtmlEscaped());
            for (std::size_t i = series.y.size(); i-- > 0;) {
                set->append(std::isnan(series.y[i]) ? 0 : series.y[i]);
                largest = std::max({largest, series.y[i],
                                    series.spread.empty() ? 0 : series.y[i] + series.spread[i]});
            }
            set->setColor(theme.ofSeries(series.colour));
            set->setPen(Qt::NoPen);
            bars->append(set);
        }
        chart->addSeries(bars);

        auto* values = new QValueAxis;
        values->setLabelFormat("%g");
        values->setTitleText(titleOf(figure->y).toHtmlEscaped());
        attach(*bars, *categoryAxis(*figure), Qt::AlignLeft, theme);
        attach(*bars, *values, Qt::AlignBottom, theme);
        addErrorBars(*figure, theme);
        chart->legend()->setVisible(dress_ == Dress::Printed && figure->series.size() > 1);
        chart->legend()->setFont(figureFont(fontPixels()));
        chart->legend()->setLabelColor(theme.text);
        values->setRange(0, largest > 0 ? largest : 1);
        values->setTickCount(4);
        values->applyNiceNumbers();
        fitLabels(width());
    }

    void paintOn(QPaintDevice& device, QSize size) override {
        const QRectF page({}, QSizeF(size));
        fitLabels(size.width());
        view_->chart()->setGeometry(page);
        view_->chart()->layout()->activate();
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        view_->scene()->render(&painter, page, page);
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { fitLabels(width()); }

private:
    /// Qt Charts has none, so each is a line.
    void addErrorBars(const Figure& figure, const Theme& theme) const {
        QChart* chart = view_->chart();
        const auto count = static_cast<double>(figure.series.size());
        for (int place = 0; place < count; ++place) {
            const Series& series = figure.series[place];
            for (std::size_t i = 0; i < series.spread.size(); ++i) {
                if (std::isnan(series.y[i] + series.spread[i])) continue;
                const double level = static_cast<double>(series.y.size() - 1 - i) +
                                     kBarWidth * (0.5 - (place + 0.5) / count);
                auto* line = new QLineSeries;
                line->append({{std::max(0.0, series.y[i] - series.spread[i]), level},
                              {series.y[i] + series.spread[i], level}});
                line->setPen(QPen(theme.text, 1));
                chart->addSeries(line);
                for (QAbstractAxis* axis : chart->axes()) line->attachAxis(axis);
                chart->legend()->markers(line).front()->setVisible(false);
            }
        }
    }

    /// Qt Charts gives an axis 40 % of the width at most, and clips longer labels at the edge.
    void fitLabels(int chartWidth) const {
        const int margin = dress_ == Dress::Printed ? 8 : 0;
        const int overhang = qRound((labelsWidth_ + 16 - 0.4 * chartWidth) / 0.6);
        view_->chart()->setMargins({margin + std::max(0, overhang), margin, margin + 6, margin});
    }

    [[nodiscard]] int fontPixels() const { return dress_ == Dress::Printed ? 12 : 11; }

    [[nodiscard]] QBarCategoryAxis* categoryAxis(const Figure& figure) {
        const QFontMetrics metrics(figureFont(fontPixels() - 1));
        const int widest = dress_ == Dress::Printed ? 340 : 170;
        QStringList labels;
        labelsWidth_ = 0;
        for (const std::string& category : figure.categories) {
            const QString shown = metrics.elidedText(toQString(category), Qt::ElideMiddle, widest);
            labelsWidth_ = std::max(labelsWidth_, metrics.horizontalAdvance(shown));
            QString label = shown.toHtmlEscaped();
            // The axis drops a label that repeats, which would shift the others off their bars.
            while (labels.contains(label)) label += QChar(0x200b);
            labels.prepend(label);
        }
        auto* axis = new QBarCategoryAxis;
        axis->append(labels);
        axis->setGridLineVisible(false);
        return axis;
    }

    void attach(QAbstractSeries& bars, QAbstractAxis& axis, Qt::Alignment side,
                const Theme& theme) const {
        view_->chart()->addAxis(&axis, side);
        bars.attachAxis(&axis);
        axis.setTruncateLabels(false);
        axis.setLabelsFont(figureFont(fontPixels() - 1));
        axis.setLabelsColor(side == Qt::AlignLeft ? theme.text : theme.faintText);
        axis.setTitleFont(figureFont(fontPixels()));
        axis.setTitleBrush(theme.text);
        axis.setLinePenColor(theme.line);
        axis.setGridLineColor(theme.line);
    }

    Dress dress_;
    QChartView* view_;
    int labelsWidth_ = 0;
};

}  // namespace

std::unique_ptr<FigureView> makeCategoryChart(Dress dress) {
    return std::make_unique<CategoryChart>(dress);
}

}  // namespace digestwin
