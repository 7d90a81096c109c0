#pragma once

#include <QSharedPointer>

#include "core/figure.h"
#include "ui/theme.h"

// QCustomPlot's header is slow to compile, and only this source and dense_plot.cpp include it.
class QCPAbstractPlottable;
class QCPAxis;
class QCPAxisTicker;
class QCPColorScale;
class QCustomPlot;

// A Figure's axes and marks as QCustomPlot's objects, which the plot owns.
namespace digestwin {

/// `suffix` follows each number.
QSharedPointer<QCPAxisTicker> tickerFor(const QCPAxis& axis, const Axis& description,
                                        const QString& suffix);

QCPAbstractPlottable& addSeries(QCustomPlot& plot, const Series& series, const Theme& theme);

void addHeatMap(QCustomPlot& plot, const HeatMap& map, QCPColorScale& scale, const Theme& theme);

}  // namespace digestwin
