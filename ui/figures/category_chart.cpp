// The only file that sees Qt Charts.
#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHorizontalBarSeries>
#include <QLineSeries>
#include <QVBoxLayout>
#include <QValueAxis>

#include "core/qt_text.h"
#include "ui/figures/figure_view.h"

namespace digestwin {
namespace {

constexpr double kBarWidth = 0.7;
constexpr std::array kSteps{5.0, 2.0, 1.0};

/// 1, 2 or 5 times a power of ten, of which two to five fit below `end`.
double roundStepFor(double end) {
    const double power = std::pow(10, std::floor(std::log10(end / 2)));
    return power * *std::ranges::find_if(
                       kSteps, [&](double step) { return 2 * step * power <= end || step == 1; });
}

QString markupOf(const QStringList& lines) {
    return lines.join('\n').toHtmlEscaped().replace('\n', "<br>");
}

/// Horizontal bars, with the first category at the top. Qt Charts reads all text as HTML.
class CategoryChart final : public FigureView {
public:
    CategoryChart() : view_(new QChartView(this)) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(view_);
        view_->setFrameShape(QFrame::NoFrame);
        view_->setFocusPolicy(Qt::NoFocus);
        view_->setMinimumSize(120, 70);
        view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        QChart* chart = view_->chart();
        chart->legend()->hide();
        chart->layout()->setContentsMargins(0, 0, 0, 0);

        chart->setBackgroundRoundness(0);
    }

    void draw(std::shared_ptr<const Figure> figure, const Look& look) override {
        look_ = look;
        const Theme& theme = *look.theme;
        setAccessibleName(tr("Bars of %1").arg(toQString(figure->title)));
        QChart* chart = view_->chart();
        chart->removeAllSeries();
        for (QAbstractAxis* axis : chart->axes()) {
            chart->removeAxis(axis);
            delete axis;
        }
        view_->setBackgroundBrush(theme.surface);
        chart->setBackgroundBrush(theme.surface);

        auto* bars = new QHorizontalBarSeries;
        bars->setBarWidth(kBarWidth);
        double largest = 0;
        // Qt Charts counts from the bottom.
        for (const Series& series : figure->series | std::views::reverse) {
            auto* set = new QBarSet(toQString(series.name).toHtmlEscaped());
            for (std::size_t i = series.y.size(); i-- > 0;) {
                set->append(std::fmax(0, series.y[i]));
                largest = std::max({largest, series.y[i],
                                    series.spread.empty() ? 0 : series.y[i] + series.spread[i]});
            }
            set->setColor(look.inkOf(*figure, series).colour);
            set->setPen(Qt::NoPen);
            bars->append(set);
        }
        chart->addSeries(bars);

        auto* values = new QValueAxis;
        values->setLabelFormat("%g");
        QBarCategoryAxis* names = categoryAxis(*figure);
        if (look.printed) names->setTitleText(titleOf(figure->x).toHtmlEscaped());
        valuesTitle_ = titleOf(figure->y);
        attach(*bars, *names, Qt::AlignLeft, theme);
        attach(*bars, *values, Qt::AlignBottom, theme);
        addErrorBars(*figure, theme);

        const double end = largest > 0 ? 1.04 * largest : 1;
        values->setRange(0, end);
        values->setTickType(QValueAxis::TicksDynamic);
        values->setTickInterval(roundStepFor(end));
        fitLabels(width());
    }

    void print(const Figure& figure, const Look& look, const Canvas& canvas, QSize size) override {
        page_ = size;
        draw(std::make_shared<const Figure>(figure), look);
        const QRectF page({}, QSizeF(size));
        fitLabels(size.width());
        view_->chart()->setGeometry(page);
        view_->chart()->layout()->activate();
        canvas.painter().setRenderHint(QPainter::Antialiasing);
        view_->scene()->render(&canvas.painter(), page, page);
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
            }
        }
    }

    /// Qt Charts gives an axis 40 % of the width at most, and clips longer labels at the edge.
    void fitLabels(int chartWidth) const {
        for (QAbstractAxis* values : view_->chart()->axes(Qt::Horizontal)) {
            const double length = std::max(60, chartWidth - labelsWidth_ - 45);
            values->setTitleText(
                markupOf(wrapped(valuesTitle_, look_.font(fontPixels()), length, 3)));
        }
        const int overhang = qRound((labelsWidth_ + 16 - 0.4 * chartWidth) / 0.6);
        view_->chart()->setMargins({std::max(page_ ? 3 : 0, overhang), page_ ? 5 : 0, 6, 0});
    }

    [[nodiscard]] int fontPixels() const { return look_.printed ? 12 : 11; }

    [[nodiscard]] QBarCategoryAxis* categoryAxis(const Figure& figure) {
        const QFont font = look_.font(fontPixels() - 1);
        const double widest = page_ ? kNamesShare * page_->width() : 17 * font.pixelSize();
        const int rowHeight =
            page_ ? (page_->height() - 50) / static_cast<int>(figure.categories.size()) : 0;
        QStringList labels;
        labelsWidth_ = 0;
        for (const std::string& category : figure.categories) {
            const QStringList lines =
                wrapped(toQString(category), font, widest, std::clamp(rowHeight / 15, 1, 3));
            for (const QString& line : lines)
                labelsWidth_ = std::max(labelsWidth_, QFontMetrics(font).horizontalAdvance(line));
            QString label = markupOf(lines);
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
        axis.setLabelsFont(look_.font(fontPixels() - 1));
        axis.setLabelsColor(side == Qt::AlignLeft ? theme.text : theme.faintText);
        axis.setTitleFont(look_.font(fontPixels()));
        axis.setTitleBrush(theme.text);
        axis.setLinePenColor(withAlpha(theme.faintText, 140));
        axis.setGridLineColor(withAlpha(theme.line, 130));
    }

    QChartView* view_;
    Look look_ = Look::onScreen();
    std::optional<QSize> page_;  ///< If it is printed.
    QString valuesTitle_;
    int labelsWidth_ = 0;
};

}  // namespace

std::unique_ptr<FigureView> makeCategoryChart() {
    return std::make_unique<CategoryChart>();
}

}  // namespace digestwin
