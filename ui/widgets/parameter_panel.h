#pragma once

#include <vector>

#include "ui/widgets/parameter_row.h"

namespace digestwin {

/// A row for each of a study's settings, under the headings of their groups.
class SettingsPanel : public QWidget {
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

protected:
    void showEvent(QShowEvent* event) override;

private:
    void makeRows();
    void showValues();

    std::vector<ParameterRow*> rows_;
    ParameterSet defaults_;
    ParameterSet values_;
    std::string lockedKey_;
    QString lockedBecause_;
};

}  // namespace digestwin
