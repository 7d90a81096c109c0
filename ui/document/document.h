#pragma once

#include <QObject>
#include <QUndoStack>

#include "studies/project/project.h"

namespace digestwin {

/// The user's project. Every change goes through here. One that is not valid throws InputError, and
/// changes nothing. Edits of the scenario can be undone; logs and runs stay until they are removed.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] const Scenario& scenario() const { return project_.scenario; }

    /// The parameters as they were loaded, to which a reset returns.
    [[nodiscard]] const ParameterSet& loadedParameters() const { return loaded_; }

    QUndoStack& history() { return history_; }

    /// With `continues`, the edit joins the last one in one step of undo.
    void edit(const QString& name, Scenario next, bool continues = false);
    void load(const Scenario& scenario);

    void addLog(const std::shared_ptr<const InputFile>& log);
    void removeLog(const std::shared_ptr<const InputFile>& log);

    /// Returns its number.
    int addRun(RunRecord run);
    void removeRun(int number);

    void planReport(ReportPlan plan);

    /// Starts afresh, with no history.
    void replace(Project project, bool saved);

    /// Whether it differs from what was last saved or opened.
    [[nodiscard]] bool modified() const;

    /// `snapshot` is the project as it was when the save began.
    void markSaved(const Project& snapshot);

Q_SIGNALS:
    /// The scenario.
    void changed();
    /// `added` is null if a log was removed.
    void logsChanged(const std::shared_ptr<const digestwin::InputFile>& added);
    void runsChanged();
    void replaced();

    /// Follows each of the others, and a save.
    void touched();

private:
    struct State {
        Scenario scenario;
        ParameterSet loaded;
    };
    class Change;

    void push(const QString& name, State next, bool continues);

    Project project_;
    ParameterSet loaded_;
    std::unique_ptr<const Project> saved_;  ///< Null if it never was.
    QUndoStack history_;
};

}  // namespace digestwin
