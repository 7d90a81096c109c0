#pragma once

#include <QWidget>

#include "studies/sensor/options.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace digestwin {

class CheckList;
class Document;
class LogChoice;
class SettingsPanel;

/// The options of a soft sensor, proposed from the roles of a log's columns.
class SensorForm : public QWidget {
    Q_OBJECT

public:
    explicit SensorForm(const Document& document);

    [[nodiscard]] LogChoice& logChoice() const { return *log_; }

    /// Throws InputError if a choice is open.
    [[nodiscard]] SensorOptions options() const;

Q_SIGNALS:
    void changed();

private:
    void followLog();
    void followTarget();

    QStringList columns_;
    LogChoice* log_;
    QComboBox* target_;
    CheckList* inputs_;
    QComboBox* alkalinity_;
    QCheckBox* pool_;
    QLineEdit* testFrom_;
    QComboBox* model_;
    QComboBox* protocol_;
    QCheckBox* fullStudy_;
    SettingsPanel* settings_;
};

}  // namespace digestwin
