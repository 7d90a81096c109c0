#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <QWidget>

#include "ui/figures/look.h"

class QCPPainter;

namespace digestwin {

/// How much of its own description a figure carries.
enum class Dress : std::uint8_t {
    Bare,      ///< No axis titles: its panel names the quantity.
    Labelled,  ///< Axis titles.
};

struct Span {
    double from = 0;
    double to = 0;

    [[nodiscard]] bool holds(double value) const { return value >= from && value <= to; }
};

/// Paints on an image or a page, for as long as it lives, with a painter that both libraries take.
class Canvas {
public:
    explicit Canvas(QPaintDevice& device);

    [[nodiscard]] QPainter& painter() const;
    [[nodiscard]] QCPPainter& plotPainter() const { return *painter_; }

private:
    std::shared_ptr<QCPPainter> painter_;
};

/// Draws a Figure with one of the two plotting libraries.
class FigureView : public QWidget {
    Q_OBJECT

public:
    /// Qt Charts if the figure has categories, and QCustomPlot if not. It shows nothing yet.
    static std::unique_ptr<FigureView> suitedTo(const Figure& figure, Dress dress);

    virtual void draw(std::shared_ptr<const Figure> figure, const Look& look) = 0;

    /// The axes and what lies between them, from the canvas's origin. For a view that is not shown.
    virtual void print(const Figure& figure, const Look& look, const Canvas& canvas,
                       QSize size) = 0;

    // The rest is for a continuous x axis, and does nothing with categories.

    /// None shows all.
    virtual void zoomTo(std::optional<Span> /*span*/) {}

    /// While true, new data do not move the y axis.
    virtual void holdAxes(bool /*held*/) {}

    virtual void setCursorAt(std::optional<double> /*x*/) {}

    /// Marks the present, and may veil what follows it.
    virtual void setPlayhead(double /*x*/, bool /*veilFuture*/) {}

Q_SIGNALS:
    void zoomed(std::optional<digestwin::Span> span);
    void hovered(std::optional<double> x);

    /// A click that is no drag, or Enter, in the units of the axes.
    void picked(double x, double y);
};

/// "Methane (NL/d)".
QString titleOf(const Axis& axis);

/// A line is, and so is a named series that has others beside it.
bool inLegend(const Figure& figure, const Series& series);

/// The most of a plot's width that the names beside it take.
inline constexpr double kNamesShare = 0.4;

std::unique_ptr<FigureView> makeDensePlot(Dress dress);
std::unique_ptr<FigureView> makeCategoryChart();

}  // namespace digestwin
