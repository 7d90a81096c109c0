#pragma once

#include <QWidget>

#include "studies/forecast/options.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QVBoxLayout;

namespace digestwin {

class CheckList;
class FeedFactsTable;
class SettingsPanel;

/// The roles of a plant log's columns, and the settings of its forecast.
class LogForm : public QWidget {
    Q_OBJECT

public:
    LogForm();

    /// Takes the target, its gas kind, the feeds, the inputs and the digesters from the columns'
    /// roles.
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
    CheckList* feeds_;
    CheckList* inputs_;
    QCheckBox* feedPlan_;
    QCheckBox* pool_;
    QCheckBox* fullStudy_;
    QCheckBox* codigestion_;
    FeedFactsTable* feedFacts_;
    QVBoxLayout* digesterLayout_;
    std::vector<DigesterRow> digesters_;
    QLineEdit* testFrom_;
    QComboBox* model_;
    QComboBox* baseline_;
    SettingsPanel* horizon_;
    SettingsPanel* settings_;
};

}  // namespace digestwin
