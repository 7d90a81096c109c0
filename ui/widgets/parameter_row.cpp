#include "ui/widgets/parameter_row.h"

#include <cmath>
#include <utility>

#include <QGridLayout>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

#include "core/qt_text.h"
#include "core/text.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

constexpr int kSliderSteps = 1000;

QString typeset(const std::string& symbol) {
    const QStringList parts = toQString(symbol).toHtmlEscaped().split('_');
    return parts.size() == 1 ? parts.front() : parts.front() + "<sub>" + parts.back() + "</sub>";
}

QString describe(const Parameter& parameter) {
    QString text = toQString(parameter.key + ": " + parameter.help + ".");
    if (parameter.words.empty())
        text += toQString("\nFrom " + formatNumber(parameter.minimum) + " to " +
                          formatQuantity(parameter.maximum, parameter.unit) + ".");
    if (!parameter.source.empty())
        text += "\nSource of the default: " + toQString(parameter.source) + ".";
    return text;
}

}  // namespace

ParameterRow::ParameterRow(const Parameter& parameter, ParameterEdit edit)
    : parameter_(parameter),
      edit_(std::move(edit)),
      symbol_(new QLabel),
      reset_(makeIconButton(tr("Reset %1").arg(toQString(parameter.key)), "reset")),
      message_(new Message(toQString(parameter.key) + " message")) {
    symbol_->setTextFormat(Qt::RichText);
    symbol_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 9 + 4);
    QLabel* unit = makeLabel(toQString(typesetUnit(parameter.unit)));
    unit->setForegroundRole(QPalette::PlaceholderText);
    unit->setFixedWidth(unit->fontMetrics().horizontalAdvance("mmol/L") + 2);
    QFont small = unit->font();
    small.setPointSizeF(
        small.pointSizeF() * unit->width() /
        std::max(unit->width(), unit->fontMetrics().horizontalAdvance(unit->text()) + 2));
    unit->setFont(small);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setHorizontalSpacing(4);
    layout->setVerticalSpacing(0);
    int column = 0;
    for (QWidget* widget : std::initializer_list<QWidget*>{
             symbol_, parameter.words.empty() ? makeNumber() : makeWords(), unit, reset_}) {
        layout->addWidget(widget, 0, column++);
    }
    layout->addWidget(message_, 1, 0, 1, column);
    connect(reset_, &QToolButton::clicked, this,
            [this] { submit([this] { return state_.resetValue; }); });
}

QWidget* ParameterRow::makeWords() {
    words_ = makeChoice(toQString(parameter_.key));
    for (const std::string_view word : parameter_.words) words_->addItem(toQString(word));
    connect(words_, &QComboBox::activated, this,
            [this](int index) { submit([index] { return index; }); });
    return words_;
}

QWidget* ParameterRow::makeNumber() {
    slider_ = new Unwheeled<QSlider>(Qt::Horizontal);
    setName(*slider_, toQString(parameter_.key) + " slider");
    slider_->setRange(0, kSliderSteps);
    slider_->setSingleStep(kSliderSteps / 100);
    slider_->setPageStep(kSliderSteps / 10);
    field_ = new QLineEdit;
    setName(*field_, toQString(parameter_.key));
    field_->setAlignment(Qt::AlignRight);
    field_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 8 + 4);
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        submit([&] {
            const double exact = static_cast<double>(position) / kSliderSteps;
            const double value = parameter_.valueAt(exact);
            // A key press moves a whole number by at least one.
            if (value != state_.value || !parameter_.whole || slider_->isSliderDown()) return value;
            return std::clamp(value + std::copysign(1.0, exact - parameter_.positionOf(value)),
                              parameter_.minimum, parameter_.maximum);
        });
    });
    connect(slider_, &QSlider::sliderPressed, this, [this] { Q_EMIT draggingChanged(true); });
    connect(slider_, &QSlider::sliderReleased, this, [this] {
        dragHasEdited_ = false;
        showState();
        Q_EMIT draggingChanged(false);
    });
    connect(field_, &QLineEdit::editingFinished, this, [this] {
        // The field shows a rounded value, which leaving it untouched must not store.
        if (!field_->isModified()) return;
        field_->setModified(false);
        submit([this] { return parseTypedNumber(field_->text().toStdString(), parameter_.key); });
    });
    connect(field_, &QLineEdit::textEdited, message_, &Message::dismiss);

    auto* both = new QWidget;
    auto* layout = new QHBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(slider_);
    layout->addWidget(field_);
    return both;
}

void ParameterRow::setState(const ParameterState& state) {
    if (state == state_) return;
    state_ = state;
    message_->dismiss();
    symbol_->setText(typeset(parameter_.symbol) + (state.remark.isEmpty() ? "" : " ◆"));
    symbol_->setForegroundRole(state.remark.isEmpty() ? QPalette::WindowText : QPalette::Highlight);
    setEnabled(state.lockedBecause.isEmpty());
    setToolTip(plainToolTip(
        (describe(parameter_) + "\n" + state.remark + " " + state.lockedBecause).trimmed()));
    showState();
}

QWidget* ParameterRow::followInTabOrder(QWidget* previous) const {
    for (QWidget* control : findChildren<QWidget*>()) {
        if ((control->focusPolicy() & Qt::TabFocus) != 0 && control->window() == previous->window())
            setTabOrder(std::exchange(previous, control), control);
    }
    return previous;
}

void ParameterRow::hideEvent(QHideEvent* /*event*/) {
    message_->dismiss();
}

void ParameterRow::submit(const std::function<double()>& wanted) {
    message_->attempt([&] {
        const double value = wanted();
        parameter_.check(value);
        if (value == state_.value) return;
        edit_(parameter_.key, value, dragHasEdited_);
        dragHasEdited_ = slider_ != nullptr && slider_->isSliderDown();
    });

    showState();
}

void ParameterRow::showState() {
    reset_->setEnabled(state_.value != state_.resetValue);
    if (words_ != nullptr) {
        words_->setCurrentIndex(static_cast<int>(state_.value));
        return;
    }
    if (!slider_->isSliderDown()) {
        const QSignalBlocker blocker(slider_);
        slider_->setValue(
            static_cast<int>(std::lround(parameter_.positionOf(state_.value) * kSliderSteps)));
    }
    field_->setText(toQString(formatNumber(state_.value, 6)));
    field_->setCursorPosition(0);
}

}  // namespace digestwin
