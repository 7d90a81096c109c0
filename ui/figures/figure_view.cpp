#include "ui/figures/figure_view.h"

#include "core/qt_text.h"
#include "core/sheet.h"

namespace digestwin {

std::unique_ptr<FigureView> FigureView::suitedTo(const Figure& figure, Dress dress) {
    return figure.categories.empty() ? makeDensePlot(dress) : makeCategoryChart();
}

QString titleOf(const Axis& axis) {
    return toQString(withUnit(axis.label, axis.unit));
}

bool inLegend(const Figure& figure, const Series& series) {
    return !series.reference &&
           (series.mark == Mark::Line || (figure.series.size() > 1 && !series.name.empty()));
}

}  // namespace digestwin
