#pragma once

#include <QTabWidget>

#include "studies/simulation.h"
#include "ui/document/document.h"

namespace digestwin {

class EpisodeTable;
class FigurePanel;
class ScheduleView;
class SheetView;
class TextTable;

/// Below the plots: the warning rows, the schedule of events, the balances and the energy.
class RunTables : public QTabWidget {
    Q_OBJECT

public:
    explicit RunTables(Document& document);

    void present(std::shared_ptr<const SimulationResult> result);
    void setPlayhead(int day, bool playing);

    /// In pixels, for the tab that is open.
    [[nodiscard]] int wantedHeight() const;

Q_SIGNALS:
    void dayChosen(int day);

private:
    /// Only while it can be seen, so that a drag does not pay for it.
    void showEnergy();

    std::shared_ptr<const SimulationResult> result_;
    EpisodeTable* warnings_;
    ScheduleView* schedule_;
    TextTable* balances_;
    SheetView* energy_;
    FigurePanel* heat_;
};

}  // namespace digestwin
