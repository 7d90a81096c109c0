#pragma once

#include "ui/sensor/sensor_form.h"
#include "ui/study/findings_page.h"

namespace digestwin {

/// Compares soft sensors on a log, and puts the chosen one to use.
class SensorPage : public FindingsPage {
    Q_OBJECT

public:
    explicit SensorPage(Document& document) : SensorPage(document, new SensorForm(document)) {}

Q_SIGNALS:
    void logWanted();

private:
    SensorPage(Document& document, SensorForm* form);

    /// In a project without a log, it takes the example.
    Study request();

    SensorForm* form_;
};

}  // namespace digestwin
