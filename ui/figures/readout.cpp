#include "ui/figures/readout.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "core/qt_text.h"
#include "core/table.h"
#include "core/text.h"

namespace digestwin {
namespace {

constexpr int kPixels = 11;
constexpr int kSwatch = 12;
constexpr int kGap = 8;

/// Lines have their points at whole days or rounds, or else the nearest point of the first counts.
double snapped(const Figure& figure, double x) {
    const auto line = std::ranges::find(figure.series, Mark::Line, &Series::mark);
    const bool timed = figure.x.dates || figure.x.unit == "d";
    if (timed || line == figure.series.end() || line->x.empty()) return std::round(x);
    return std::ranges::min(line->x, {}, [&](double own) { return std::abs(own - x); });
}

double valueAt(const Series& series, double x) {
    const auto found = std::ranges::lower_bound(series.x, x);
    return found != series.x.end() && *found == x ? series.y[found - series.x.begin()] : kMissing;
}

}  // namespace

Readout::Readout() {
    setObjectName("readout");
}

void Readout::present(const Figure& figure, std::optional<double> x) {
    setFixedHeight(QFontMetrics(figureFont(kPixels)).height());
    entries_.clear();
    position_.clear();
    if (x) x = snapped(figure, *x);
    bool valued = false;
    for (const Series& series : figure.series) {
        if (!inLegend(figure, series)) continue;
        const bool line = series.mark == Mark::Line;
        valued |= line;
        entries_.push_back(
            {Look::onScreen().inkOf(figure, series), series.mark, toQString(series.name),
             x && line ? toQString(formatNumber(valueAt(series, *x), 3)) : QString()});
    }
    if (x && valued) {
        position_ = toQString(figure.x.dates ? formatDay(qRound(*x), Calendar::Dates)
                                             : formatQuantity(*x, figure.x.unit));
    }
    QStringList spoken{position_};
    for (const Entry& entry : entries_) spoken << entry.name + " " + entry.value;
    setAccessibleName(spoken.join(", "));
    update();
}

void Readout::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    const QFont font = figureFont(kPixels);
    const auto widthOf = [&](const QString& text) {
        return QFontMetrics(font).horizontalAdvance(text);
    };
    // Where the row is too narrow, "Tank 2" becomes "2", and then only its colour.
    QStringList texts;
    int needed = 0;
    for (const int words : {0, -1, 99}) {
        texts.clear();
        needed = widthOf(position_);
        for (const Entry& entry : entries_) {
            QString name = entry.name.section(' ', words);
            if (words != 0 && entry.name.startsWith(u'Δ')) name.prepend(u'Δ');
            texts << (name.isEmpty() || entry.value.isEmpty() ? name + entry.value
                                                              : name + ": " + entry.value);
            needed += kSwatch + widthOf(texts.back()) + kGap;
        }
        if (needed <= width()) break;
    }

    QPainter painter(this);
    painter.setFont(font);
    painter.setPen(theme.faintText);
    if (needed <= width()) painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter, position_);
    painter.setPen(theme.text);
    int left = 0;
    for (int i = 0; i < texts.size(); ++i) {
        paintSwatch(painter, QRect(left, height() / 2 - 4, kSwatch - 3, 8), entries_[i].mark,
                    entries_[i].ink);
        painter.drawText(rect().adjusted(left + kSwatch, 0, 0, 0), Qt::AlignVCenter, texts[i]);
        left += kSwatch + widthOf(texts[i]) + kGap;
    }
}

}  // namespace digestwin
