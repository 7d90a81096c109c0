#include "ui/figures/figure_view.h"

#include "core/qt_text.h"
#include "core/sheet.h"

namespace digestwin {

std::unique_ptr<FigureView> FigureView::suitedTo(const Figure& figure, Dress dress) {
    return figure.categories.empty() ? makeDensePlot(dress) : makeCategoryChart(dress);
}

QString titleOf(const Axis& axis) {
    return toQString(withUnit(axis.label, axis.unit));
}

QString titleOf(const Figure& figure) {
    return toQString(figure.title) + (figure.synthetic ? " (synthetic data)" : "");
}

bool inLegend(const Figure& figure, const Series& series) {
    return !series.reference &&
           (series.mark == Mark::Line || (figure.series.size() > 1 && !series.name.empty()));
}

QString captionOf(const Figure& figure) {
    return QFontMetrics(figureFont(kCaptionPixels))
        .elidedText(toQString(figure.caption), Qt::ElideMiddle, 490);
}

QFont figureFont(int pixels) {
    QFont font;
    font.setPixelSize(pixels);
    return font;
}

}  // namespace digestwin
