#pragma once

#include <array>

#include "ui/figures/figure_view.h"

namespace digestwin {

/// Pages and printed figures are measured in pixels of 1/96 inch.
inline constexpr double kPixelsPerInch = 96;
inline constexpr double kPixelsPerMm = kPixelsPerInch / 25.4;

/// All that decides how a figure is printed. The window's size and theme do not.
struct PrintStyle {
    double widthMm = 85;
    std::optional<double> heightMm;  ///< By default, what suits the figure.
    double fontPoints = 8;           ///< Of the axes' titles. Lines and marks grow with it.
    double dpi = 600;                ///< Of an image.
    bool grey = false;
    bool titled = true;  ///< With the title and the caption.

    /// Sets `width`, `height`, `font-size` or `dpi` as a person typed it. An empty height is the
    /// default. Throws InputError, and changes nothing, if it is no such number.
    void set(std::string_view key, std::string_view text);
};

struct PrintSize {
    const char* key;
    const char* name;
    double widthMm;
    std::optional<double> heightMm;
    double fontPoints;

    [[nodiscard]] PrintStyle appliedTo(PrintStyle style) const;
};

inline constexpr auto kPrintSizes =
    std::to_array<PrintSize>({{"one-column", "One column", 85, std::nullopt, 8},
                              {"two-column", "Two columns", 175, std::nullopt, 8},
                              {"slide", "Slide", 254, 143, 14}});

/// A figure laid out to stand alone: its title and caption, its plot, and its legend. It says if
/// its data are synthetic, with or without a title. Any thread may lay one out.
class PrintedFigure {
public:
    /// Throws InputError if the text leaves no room for the plot.
    PrintedFigure(Figure figure, const PrintStyle& style, std::optional<Span> zoom = {});

    [[nodiscard]] const Figure& figure() const { return figure_; }
    [[nodiscard]] const PrintStyle& style() const { return style_; }

    /// In pixels of 1/96 inch.
    [[nodiscard]] QSizeF size() const { return size_ * scale_; }

    /// From the canvas's origin, on the GUI thread.
    void paint(const Canvas& canvas) const;

private:
    struct Line {
        QString text;
        QFont font;
        double top = 0;
    };
    struct Key {
        QString name;
        Mark mark = Mark::Line;
        Ink ink;
        QPointF place;
    };

    // Each returns its height.
    double layOutHeading();
    double layOutLegend();

    [[nodiscard]] double suitedPlotHeight() const;

    Figure figure_;
    PrintStyle style_;
    std::optional<Span> zoom_;
    Look look_;
    double scale_;  ///< It is laid out in type of one size, and then scaled as a whole.
    QSizeF size_;
    std::vector<Line> heading_;
    std::vector<Key> legend_;
    QRect plot_;
};

}  // namespace digestwin
