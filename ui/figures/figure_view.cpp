#include "ui/figures/figure_view.h"

#include "core/qt_text.h"
#include "core/text.h"

namespace digestwin {

std::unique_ptr<FigureView> FigureView::suitedTo(const Figure& figure, Dress dress) {
    return figure.categories.empty() ? makeDensePlot(dress) : makeCategoryChart(dress);
}

QString titleOf(const Axis& axis) {
    return toQString(axis.unit.empty() ? axis.label
                                       : axis.label + " (" + typesetUnit(axis.unit) + ")");
}

QString titleOf(const Figure& figure) {
    return toQString(figure.title) + (figure.synthetic ? " (synthetic data)" : "");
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
