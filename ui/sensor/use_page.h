#pragma once

#include <QWidget>

#include "studies/sensor/fitted_sensor.h"
#include "ui/job.h"
#include "ui/study/findings_view.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace digestwin {

class Message;
class SheetView;

/// A trained sensor at work: on typed readings, or on rows that come after its log.
class UsePage : public QWidget {
    Q_OBJECT

public:
    explicit UsePage(SharedFindings findings);

private:
    struct State {
        std::shared_ptr<const FittedSensor> sensor;
        std::shared_ptr<const PlantLog> newerLog;
        SensorReadout readout;
    };

    /// Reads the newer log at `path` first, if that is given.
    void estimate(ReadoutOptions options, const std::string& path = {});
    void estimateTyped();
    void addFields();
    QLineEdit* addField(const QString& label, const QString& hint);
    void showReadout();

    SharedFindings findings_;
    std::shared_ptr<const State> state_ = std::make_shared<State>();
    QFormLayout* form_;
    QComboBox* reactor_ = nullptr;
    QLineEdit* day_ = nullptr;
    std::map<std::string, QLineEdit*> readings_;
    QLineEdit* labValue_ = nullptr;
    QLineEdit* labDay_ = nullptr;
    QLabel* answer_;
    Message* error_;
    Message* doubts_;
    SheetView* estimates_;
    SheetView* warnings_;
    Job job_;
};

}  // namespace digestwin
