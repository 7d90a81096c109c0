#pragma once

#include <variant>

#include <QWidget>

#include "studies/forecast/options.h"
#include "studies/surrogate.h"
#include "ui/document/document.h"

class QComboBox;

namespace digestwin {

class LogForm;
class Message;
class SettingsPanel;

using TrainingRequest = std::variant<SurrogateOptions, ForecastOptions>;

/// What to train on, and how. Simulated data get a surrogate, and a plant's log gets a forecast.
class TrainForm : public QWidget {
    Q_OBJECT

public:
    explicit TrainForm(const Document& document);

    /// Throws InputError if a choice is still to be made.
    [[nodiscard]] TrainingRequest request() const;

Q_SIGNALS:
    /// The request would now differ.
    void changed();
    void logWanted();

private:
    void listLogs(const std::shared_ptr<const InputFile>& added);
    void showSource();
    [[nodiscard]] bool forecasting() const;

    const Document& document_;
    std::shared_ptr<const InputFile> file_;  ///< Null for a scenario.
    QComboBox* source_;
    Message* about_;
    QWidget* surrogateForm_;
    QComboBox* recipe_;
    SettingsPanel* settings_;
    LogForm* logForm_;
};

}  // namespace digestwin
