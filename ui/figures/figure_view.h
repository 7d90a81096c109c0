#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <QWidget>

#include "core/figure.h"
#include "ui/theme.h"

namespace digestwin {

/// How much of its own description a figure carries.
enum class Dress : std::uint8_t {
    Bare,      ///< No axis titles: its panel names the quantity.
    Labelled,  ///< Axis titles.
    Printed,   ///< Also the title and the legend, as it stands alone.
};

struct Span {
    double from = 0;
    double to = 0;
};

/// Draws a Figure with one of the two plotting libraries.
class FigureView : public QWidget {
    Q_OBJECT

public:
    /// Qt Charts if the figure has categories, and QCustomPlot if not. It shows nothing yet.
    static std::unique_ptr<FigureView> suitedTo(const Figure& figure, Dress dress);

    virtual void draw(std::shared_ptr<const Figure> figure, const Theme& theme) = 0;

    /// Onto an image or a page.
    virtual void paintOn(QPaintDevice& device, QSize size) = 0;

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

    /// A click that is no drag, in the units of the axes.
    void picked(double x, double y);
};

/// "Methane (NL/d)".
QString titleOf(const Axis& axis);

/// With a word on synthetic data, which must go wherever the figure goes.
QString titleOf(const Figure& figure);

/// A line is, and so is a named series that has others beside it.
bool inLegend(const Figure& figure, const Series& series);

inline constexpr int kCaptionPixels = 10;
inline constexpr int kAreaAlpha = 60;

/// Cut to the width of a printed figure.
QString captionOf(const Figure& figure);

/// The font of figures, in pixels, so that it is the same on a screen and on a page.
QFont figureFont(int pixels);

std::unique_ptr<FigureView> makeDensePlot(Dress dress);
std::unique_ptr<FigureView> makeCategoryChart(Dress dress);

}  // namespace digestwin
