#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/calendar.h"
#include "core/table.h"

namespace digestwin {

struct Axis {
    std::string label;
    std::string unit;
    bool dates = false;              ///< Values are days since 1 January 1970.
    bool fromZero = false;           ///< Unless the view is zoomed.
    bool whole = false;              ///< Only whole numbers are marked.
    std::vector<std::string> names;  ///< If any, they stand at 0, 1, 2... in place of numbers.

    static Axis time(Calendar calendar) {
        return calendar == Calendar::Dates ? Axis{.label = "Date", .dates = true}
                                           : Axis{.label = "Time", .unit = "d"};
    }
};

enum class Mark : std::uint8_t {
    Line,
    Points,
    Bars,
    Area,   ///< Shaded from `from` up to y.
    Layer,  ///< The same, in full colour.
    Spans,  ///< A level bar at each y, from `from` to x.
};

struct Series {
    std::string name;
    std::vector<double> x;  ///< Increasing, for a line. Unused with categories.
    std::vector<double> y;  ///< A missing value breaks a line.
    Mark mark = Mark::Line;
    int colour = 0;          ///< A place in the theme's palette.
    bool reference = false;  ///< Drawn faintly, as something to compare with.
    std::vector<double> from;
    std::vector<double>
        spread;  ///< With categories, if any: how far an error bar reaches each way.
};

/// A line through the days that have a value. It breaks where they are over ten days apart.
Series lineOverDays(std::string name, std::span<const int> days, std::span<const double> values,
                    int colour);

/// As lineOverDays, between two series that are missing on the same days.
Series areaOverDays(std::string name, std::span<const int> days, std::span<const double> lower,
                    std::span<const double> upper, int colour);

/// Areas one on top of the other, the largest lowest. Beyond the sixth, they are joined as one.
std::vector<Series> stackOverDays(std::span<const int> days, std::vector<Column> parts);

/// The counts of the values in up to 41 equal bins.
Series histogramOf(const std::vector<double>& values);

/// Values on an even grid, shown as colours. A missing one leaves its cell empty.
struct HeatMap {
    enum class Shading : std::uint8_t {
        Diverging,  ///< Two hues part from the middle of the range.
        Rising,     ///< One hue deepens over the range.
        Classes,    ///< Each value is a place in `classes`.
    };

    double firstX = 0;  ///< Of the middle of the first cell.
    int rows = 0;
    std::vector<double> values;  ///< Column by column.
    double lowest = 0;
    double highest = 1;
    double firstY = 1;
    double stepX = 1;
    double stepY = 1;
    Shading shading = Shading::Diverging;
    std::vector<std::string> classes;
    std::vector<int> classColours;  ///< For each, its place in the theme's palette.

    [[nodiscard]] int columns() const { return static_cast<int>(values.size()) / rows; }

    /// The x and y of the cell of one of the values.
    [[nodiscard]] std::pair<double, double> middleOf(std::size_t cell) const;
};

/// A thin, labelled line over a figure, in pieces that each join two points.
struct Contour {
    std::string label;
    std::vector<double> x;
    std::vector<double> y;
};

/// Where the map passes `level`, between cells that are not missing.
Contour contourOf(const HeatMap& map, double level);

/// A labelled point.
struct Marker {
    double x = 0;
    double y = 0;
    std::string label;
};

/// A shaded span of the x axis.
struct Band {
    double from = 0;
    double to = 0;
    std::string label;
};

/// A straight line across the plot: y = value, x = value, or y = x.
struct Guide {
    enum class Kind : std::uint8_t { Horizontal, Vertical, Diagonal };

    Kind kind = Kind::Horizontal;
    double value = 0;
    std::string label;
};

/// What a figure shows, without saying how it is drawn. All of its text is plain.
struct Figure {
    std::string id;  ///< Safe in a file name.
    std::string title;
    std::string caption;  ///< What a reader needs besides, once the figure stands alone.
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::optional<HeatMap> heatMap;
    std::vector<Band> bands;
    std::vector<Guide> guides;
    std::vector<std::string> categories;  ///< If any, the figure has a bar for each, in this order.
    bool synthetic = false;
    std::vector<Contour> contours;
    std::vector<Marker> markers;
};

}  // namespace digestwin
