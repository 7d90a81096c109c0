#pragma once

#include <vector>

#include "ui/widgets/parameter_row.h"

namespace digestwin {

/// A row for each parameter of a table, under the headings of their groups.
class ParameterPanel : public QWidget {
    Q_OBJECT

public:
    ParameterPanel(const ParameterTable& table, const ParameterEdit& edit);

    void refresh(const std::function<ParameterState(const Parameter&)>& stateOf);

Q_SIGNALS:
    void draggingChanged(bool dragging);

private:
    std::vector<ParameterRow*> rows_;
};

/// A panel that holds the values itself, for the settings of a study.
class SettingsPanel : public ParameterPanel {
    Q_OBJECT

public:
    explicit SettingsPanel(const ParameterSet& defaults);

    [[nodiscard]] const ParameterSet& values() const { return values_; }

    /// Also sets the values to them.
    void setDefaults(const ParameterSet& defaults);

    /// Sets the values, without a signal.
    void showOnly(const ParameterSet& values) {
        values_ = values;
        showValues();
    }

    /// An empty reason unlocks it. One parameter at most is locked.
    void lock(const std::string& key, const QString& reason);

Q_SIGNALS:
    void changed();

private:
    void showValues();

    ParameterSet defaults_;
    ParameterSet values_;
    std::string lockedKey_;
    QString lockedBecause_;
};

}  // namespace digestwin
