#pragma once

#include <QWidget>

#include "ui/document/document.h"
#include "ui/job.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;

namespace digestwin {

class Message;

/// The choices of a scenario that are not sliders: the preset, the feed and the start.
class ScenarioForm : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioForm(Document& document);

    /// Reads off the GUI thread. A file that cannot be read gets a message, and changes nothing.
    void openScenario(const std::string& path);

private:
    void refresh();
    void chooseFeed(int index);
    void describeFeed();
    void openFeed(const std::string& path);
    void edit(const QString& name, const std::function<void(Scenario&)>& change);

    Document& document_;
    QComboBox* preset_;
    QComboBox* feed_;
    QDoubleSpinBox* seed_;
    QCheckBox* steady_;
    Message* description_;
    Message* message_;
    Job reading_;
};

}  // namespace digestwin
