#pragma once

#include <QObject>
#include <QUndoStack>

#include "process/scenario.h"

namespace digestwin {

/// The user's scenario, and the history of its edits. Every change goes through here. One that is
/// not valid throws InputError, and changes nothing.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(const Scenario& scenario);

    [[nodiscard]] const Scenario& scenario() const { return state_.scenario; }

    /// The parameters as they were loaded, to which a reset returns.
    [[nodiscard]] const ParameterSet& loadedParameters() const { return state_.loaded; }

    QUndoStack& history() { return history_; }

    /// With `continues`, the edit joins the last one in one step of undo.
    void edit(const QString& name, Scenario next, bool continues = false);

    void load(const Scenario& scenario);

Q_SIGNALS:
    void changed();

private:
    struct State {
        Scenario scenario;
        ParameterSet loaded;
    };
    class Change;

    void push(const QString& name, State next, bool continues);

    State state_;
    QUndoStack history_;
};

}  // namespace digestwin
