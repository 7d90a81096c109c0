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

std::string csvOfCells(const Figure& figure, const HeatMap& map) {
    const std::vector headings{headingOf(figure.x, "Column"), headingOf(figure.y, "Row"),
                               std::string("Value")};
    const Axis classes{.names = map.classes};
    CsvWriter csv(headings, {}, figure.synthetic);
    for (std::size_t cell = 0; cell < map.values.size(); ++cell) {
        addOnAxis(csv, figure.x, map.middleOf(cell).first);
        addOnAxis(csv, figure.y, map.middleOf(cell).second);
        addOnAxis(csv, classes, map.values[cell]);
        csv.endRow();
    }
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
    addOnAxis(csv, figure.y, series.y[row]);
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
    return csv.take();
}

}  // namespace digestwin
