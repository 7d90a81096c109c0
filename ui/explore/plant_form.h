#pragma once

#include <QWidget>

#include "studies/plant_twin/plant_record.h"
#include "studies/plant_twin/twin_options.h"
#include "ui/document/document.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;

namespace digestwin {

class CheckList;
class EditTable;
class LogChoice;
class Message;
class SettingsPanel;

/// One form for the replay, the calibration and the catching up, so that nothing is asked twice.
/// It only shows what the step needs, and the log has not already said.
class PlantForm : public QWidget {
    Q_OBJECT

public:
    explicit PlantForm(const Document& document);

    [[nodiscard]] LogChoice& logChoice() const { return *log_; }

    /// One of kTwinStudies.
    [[nodiscard]] std::string_view step() const;
    void setStep(std::string_view study);

    /// Throws InputError for an answer that is missing or wrong.
    [[nodiscard]] TwinOptions options() const;

    /// As typed, in %.
    [[nodiscard]] QString loadChange() const;
    [[nodiscard]] bool following() const;

    /// Forgets what was typed over the twin, as the project's twin now holds it.
    void takeProjectTwin();

Q_SIGNALS:
    void changed();
    void followingChanged();

private:
    void followLog();
    void followTwin();
    void showRows();
    void showStrengths();
    void showFitted();
    [[nodiscard]] std::string reactor() const;
    [[nodiscard]] Scenario answered(Scenario twin) const;

    const Document& document_;
    QFormLayout* form_;
    QComboBox* step_;
    LogChoice* log_;
    QComboBox* reactor_;
    QComboBox* start_;
    Message* about_;
    QLineEdit* volume_;
    QLineEdit* methaneFraction_;
    QComboBox* flagged_;
    QPlainTextEdit* flags_;
    CheckList* measured_;
    EditTable* strengths_;
    QCheckBox* propose_;
    EditTable* fitted_;
    QLineEdit* testFrom_;
    QLineEdit* load_;
    QLineEdit* whatIf_;
    QCheckBox* follow_;
    SettingsPanel* settings_;

    std::optional<Scenario> twin_;  ///< Tied to the log, if that can drive one.
    PlantRecord feeds_;
    std::vector<Meaning> meanings_;  ///< Of the log that the answers are about.
    QStringList comparable_;
    bool hasBiogas_ = false;
    std::map<std::string, QString> typedStrengths_;
    std::map<std::string, std::array<QString, 3>> requests_;  ///< By key: whether, from and to.
    std::vector<std::string> fitKeys_;
};

}  // namespace digestwin
