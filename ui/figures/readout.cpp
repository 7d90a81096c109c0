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

/// More entries than the tanks that a plot shows have names that cannot be cut short.
int rowsFor(std::size_t entries) {
    return entries > 6 ? 2 : 1;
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
    setFixedHeight(rowsFor(entries_.size()) * QFontMetrics(figureFont(kPixels)).height());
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
    const int rows = rowsFor(entries_.size());
    const int room = rows == 1 ? width() : 9 * width() / 5;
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
        if (needed <= room) break;
    }

    QPainter painter(this);
    painter.setFont(font);
    painter.setPen(theme.faintText);
    if (needed <= room) painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, position_);
    painter.setPen(theme.text);
    QRect place(0, 0, width(), height() / rows);
    for (int i = 0; i < texts.size(); ++i) {
        if (rows > 1 && place.top() == 0 && place.left() + kSwatch + widthOf(texts[i]) > width())
            place.moveTo(0, place.height());
        paintSwatch(painter, QRect(place.left(), place.center().y() - 3, kSwatch - 3, 8),
                    entries_[i].mark, entries_[i].ink);
        painter.drawText(place.translated(kSwatch, 0), Qt::AlignVCenter, texts[i]);
        place.translate(kSwatch + widthOf(texts[i]) + kGap, 0);
    }
}

}  // namespace digestwin
