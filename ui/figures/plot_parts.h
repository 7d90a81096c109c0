#pragma once

#include <QSharedPointer>

#include "ui/figures/look.h"

// QCustomPlot's header is slow to compile, and only this source and dense_plot.cpp include it.
class QCPAxis;
class QCPAxisTicker;
class QCustomPlot;

// A Figure's axes and marks as QCustomPlot's objects, which the plot owns.
namespace digestwin {

/// `suffix` follows each number.
QSharedPointer<QCPAxisTicker> tickerFor(QCPAxis& axis, const Axis& description,
                                        const QString& suffix);

void addSeries(QCustomPlot& plot, const Series& series, const Ink& ink, const Look& look);

void addHeatMap(QCustomPlot& plot, const HeatMap& map, const Look& look);

/// The values that the colours of a map run between.
std::pair<double, double> colourRangeOf(const HeatMap& map);

/// Those colours, rising.
void paintColourBar(QPainter& painter, const QRectF& bar, const HeatMap& map, const Look& look);

}  // namespace digestwin
