#pragma once

#include "studies/report/report.h"
#include "ui/figures/printed_figure.h"

namespace digestwin {

struct Face {
    int pixels = 0;
    bool bold = false;
    bool faint = false;
    bool fixedPitch = false;

    [[nodiscard]] QFont font() const;
    [[nodiscard]] double lineHeight() const { return 1.35 * pixels; }
};

/// What no page break may part: a line of text, or figures side by side. Its lengths are in pixels
/// of 1/96 inch.
struct Strip {
    double height = 0;
    double gapAbove = 0;  ///< Unless it is the first on its page.
    bool staysWithNext = false;
    Face face;
    std::vector<std::pair<double, QString>> texts;  ///< Each with its left edge.
    std::vector<std::pair<double, PrintedFigure>> figures;
    double ruleWidth = 0;  ///< Of a line below it, which is dark under bold text.
    std::shared_ptr<const std::vector<Strip>> headings;  ///< To repeat, if it starts a page.
};

/// The report as one column of that width. A heading stays with what follows it, and so do the
/// lines of a table's row. A table that is too wide is set in parts, which each repeat its first
/// column.
std::vector<Strip> stripsOf(const Report& report, double width, const Monitor& monitor);

/// Over the whole of a column of that width, or if it has no time axis and no names, over half.
PrintedFigure printedInColumn(const Figure& figure, double width);

}  // namespace digestwin
