#pragma once

#include <QWidget>

#include "studies/simulation_figures.h"
#include "ui/figures/export_dialog.h"

class QComboBox;

namespace digestwin {

class FigurePanel;

/// Six linked plots of a run, or four where six would be cramped. The heading of each chooses its
/// quantity.
class PlotGrid : public QWidget, public FigureSource {
public:
    PlotGrid();

    void present(std::shared_ptr<const SimulationResult> result,
                 std::shared_ptr<const SimulationResult> pinned, bool difference);
    void setPlayhead(int day, bool playing);
    void holdAxes(bool held);

    [[nodiscard]] std::vector<Figure> allFigures() const override;

    /// Pans a zoomed view until it shows the day.
    void bringIntoView(int day);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Plot {
        QComboBox* choice;
        FigurePanel* panel;
    };

    void offerQuantities();
    void redraw(const Plot& plot) const;

    std::vector<Plot> plots_;
    std::shared_ptr<const SimulationResult> result_;
    std::shared_ptr<const SimulationResult> pinned_;
    bool difference_ = false;
};

}  // namespace digestwin
