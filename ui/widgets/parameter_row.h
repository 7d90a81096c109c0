#pragma once

#include <functional>

#include <QWidget>

#include "core/parameter.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;
class QToolButton;

namespace digestwin {

class Message;

/// What a row shows.
struct ParameterState {
    double value = 0;
    double resetValue = 0;
    QString remark;         ///< If any, the symbol gets a mark, and its tool tip says this.
    QString lockedBecause;  ///< Empty if it can be edited.

    bool operator==(const ParameterState&) const = default;
};

/// Makes a change, or throws InputError. `continues` says that the same drag made the last one.
using ParameterEdit = std::function<void(const std::string& key, double value, bool continues)>;

/// A symbol, a slider, a number field, a unit and a reset, with any error just below them.
class ParameterRow : public QWidget {
    Q_OBJECT

public:
    ParameterRow(const Parameter& parameter, ParameterEdit edit);

    [[nodiscard]] const Parameter& parameter() const { return parameter_; }

    void setState(const ParameterState& state);

    /// A row that is made late would otherwise come last. Returns its last control.
    QWidget* followInTabOrder(QWidget* previous) const;

Q_SIGNALS:
    void draggingChanged(bool dragging);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void submit(const std::function<double()>& wanted);
    void showState();
    QWidget* makeWords();
    QWidget* makeNumber();

    const Parameter& parameter_;
    ParameterEdit edit_;
    ParameterState state_{.value = -1};
    bool dragHasEdited_ = false;
    QLabel* symbol_;
    QSlider* slider_ = nullptr;
    QLineEdit* field_ = nullptr;
    QComboBox* words_ = nullptr;  ///< For a choice, in place of both.
    QToolButton* reset_;
    Message* message_;
};

}  // namespace digestwin
