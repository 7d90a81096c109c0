#pragma once

#include <QWidget>

#include "ui/document/live_run.h"
#include "ui/widgets/parameter_row.h"

class QLabel;
class QPushButton;

namespace digestwin {

class ParameterBrowser;
class PlotGrid;
class RunTables;
class ScenarioForm;
class TanksView;
class Transport;

/// The live twin. The whole run is always solved; playing only moves the clock along it.
///
/// A slider shows the value in force on the current day. Paused, it edits whatever set that value:
/// the parameter, or its last event. Playing, it adds an event on the current day.
class TwinPage : public QWidget {
    Q_OBJECT

public:
    explicit TwinPage(Document& document);

    [[nodiscard]] const LiveRun& liveRun() const { return live_; }

    void openScenario(const std::string& path);
    void askToExportRun();

Q_SIGNALS:
    /// A synthetic log has been saved there.
    void logMade(const QString& path);

private:
    QLayout* makeTopBar();
    void editParameter(const std::string& key, double value, bool continues);
    [[nodiscard]] ParameterState stateOf(const Parameter& parameter) const;
    void showParameters();
    void showRun();
    void showDay();
    void keepRun();
    void askForLog();

    Document& document_;
    LiveRun live_;
    std::shared_ptr<const SimulationResult> pinned_;
    int dragDay_ = 0;  ///< A drag while playing is one event, on the day that it began.

    ScenarioForm* form_;
    ParameterBrowser* parameters_;
    Transport* transport_;
    QPushButton* pin_;
    QPushButton* difference_;
    TanksView* tanks_;
    PlotGrid* plots_;
    RunTables* tables_;
    QLabel* status_;
    Job keeping_;
    Job exporting_;
};

}  // namespace digestwin
