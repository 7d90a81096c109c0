#pragma once

#include <QWidget>

#include "studies/forecast_options.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QListWidget;
class QVBoxLayout;

namespace digestwin {

class SettingsPanel;

/// The roles of a plant log's columns, and the settings of its forecast.
class LogForm : public QWidget {
    Q_OBJECT

public:
    LogForm();

    /// Takes the target, its gas kind, the feeds and the digesters from the columns' roles.
    void setLog(std::shared_ptr<const InputFile> log);

    /// Throws InputError if a choice is still to be made.
    [[nodiscard]] ForecastOptions options() const;

Q_SIGNALS:
    void changed();

private:
    struct DigesterRow {
        QWidget* widget;
        QComboBox* vfa;
        QComboBox* alkalinity;
    };

    void followTarget();
    void showUnit();
    void addDigester(const DigesterColumns& columns);

    std::shared_ptr<const InputFile> log_;
    QStringList columns_;
    QComboBox* target_;
    QComboBox* gas_;
    QLineEdit* unit_;
    QListWidget* feeds_;
    QListWidget* inputs_;
    QCheckBox* feedPlan_;
    QVBoxLayout* digesterLayout_;
    std::vector<DigesterRow> digesters_;
    QLineEdit* testFrom_;
    QComboBox* model_;
    SettingsPanel* settings_;
};

}  // namespace digestwin
