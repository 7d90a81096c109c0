#pragma once

#include "ui/figures/figure_view.h"

namespace digestwin {

/// A widget that shows a run. The dialog of any figure within it offers to export them all.
class FigureSource {
public:
    virtual ~FigureSource() = default;

    [[nodiscard]] virtual std::vector<Figure> allFigures() const = 0;
};

/// Opens the export dialog, with the style of the last export.
void askToExport(QWidget* parent, const Figure& figure, std::optional<Span> zoom);

/// The same for a folder of figures, of which the preview shows any one.
void askToExportAll(QWidget* parent, std::vector<Figure> figures);

}  // namespace digestwin
