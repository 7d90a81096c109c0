#include "core/figure_csv.h"

#include <algorithm>
#include <cmath>

#include "core/csv.h"
#include "core/sheet.h"

namespace digestwin {
namespace {

std::string headingOf(const Axis& axis, const char* otherwise) {
    return withUnit(axis.label.empty() ? otherwise : axis.label, axis.unit);
}

void addOnAxis(CsvWriter& csv, const Axis& axis, double value) {
    const long place = std::isnan(value) ? -1 : std::lround(value);
    if (place >= 0 && place < std::ssize(axis.names)) {
        csv.add(axis.names[place]);
    } else if (axis.dates && !std::isnan(value)) {
        csv.addPlain(formatDay(static_cast<int>(place), Calendar::Dates));
    } else {
        csv.add(value);
    }
}

/// Markers and contours, in rows that have so many more columns.
void addNotes(CsvWriter& csv, const Figure& figure, std::size_t blanks) {
    const auto add = [&](const std::string& name, double x, double y) {
        csv.add(name);
        addOnAxis(csv, figure.x, x);
        addOnAxis(csv, figure.y, y);
        for (std::size_t blank = 0; blank < blanks; ++blank) csv.add(kMissing);
        csv.endRow();
    };
    for (const Marker& marker : figure.markers) add(marker.label, marker.x, marker.y);
    for (const Contour& contour : figure.contours) {
        for (std::size_t i = 0; i < contour.x.size(); ++i)
            add("Contour at " + contour.label, contour.x[i], contour.y[i]);
    }
}

std::string csvOfCells(const Figure& figure, const HeatMap& map) {
    const std::vector<std::string> headings{"Series", headingOf(figure.x, "Column"),
                                            headingOf(figure.y, "Row"),
                                            map.classes.empty() ? figure.title : "Class"};
    const Axis classes{.names = map.classes};
    CsvWriter csv(headings, {}, figure.synthetic);
    for (std::size_t cell = 0; cell < map.values.size(); ++cell) {
        csv.addPlain("Cell");
        addOnAxis(csv, figure.x, map.middleOf(cell).first);
        addOnAxis(csv, figure.y, map.middleOf(cell).second);
        addOnAxis(csv, classes, map.values[cell]);
        csv.endRow();
    }
    addNotes(csv, figure, 1);
    return csv.take();
}

/// An area starts at a y of its own, and a span at an x. The span of some days runs from half a
/// day before the first to half a day after the last.
void addPoint(CsvWriter& csv, const Figure& figure, const Series& series, std::size_t row,
              bool starts) {
    const bool span = series.mark == Mark::Spans;
    if (figure.categories.empty()) {
        addOnAxis(csv, figure.x, series.x[row] - (span && figure.x.dates ? 0.5 : 0));
    } else {
        csv.add(figure.categories[row]);
    }
    // A layer of a stack is given as its own thickness.
    addOnAxis(csv, figure.y, series.y[row] - (series.mark == Mark::Layer ? series.from[row] : 0));
    if (starts)
        addOnAxis(csv, span ? figure.x : figure.y,
                  series.from.empty() ? kMissing : series.from[row]);
}

}  // namespace

std::string toCsv(const Figure& figure) {
    if (figure.heatMap) return csvOfCells(figure, *figure.heatMap);
    const auto any = [&](std::vector<double> Series::* part) {
        return !std::ranges::all_of(figure.series, &std::vector<double>::empty, part);
    };
    const bool starts = any(&Series::from);
    const bool spreads = any(&Series::spread);
    std::vector<std::string> headings{"Series", headingOf(figure.x, "Name"),
                                      headingOf(figure.y, "Name")};
    if (starts) headings.emplace_back("From");
    if (spreads) headings.emplace_back("Plus or minus");
    CsvWriter csv(headings, {}, figure.synthetic);
    for (const Series& series : figure.series) {
        for (std::size_t row = 0; row < series.y.size(); ++row) {
            if (std::isnan(series.y[row])) continue;
            csv.add(series.name);
            addPoint(csv, figure, series, row, starts);
            if (spreads) csv.add(series.spread.empty() ? kMissing : series.spread[row]);
            csv.endRow();
        }
    }
    addNotes(csv, figure, headings.size() - 3);
    return csv.take();
}

}  // namespace digestwin
