#include "ui/widgets/parameter_panel.h"

#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/widgets/controls.h"

namespace digestwin {

SettingsPanel::SettingsPanel(const ParameterSet& defaults)
    : defaults_(defaults), values_(defaults) {
    // A long panel waits until it is seen, so that its page opens at once.
    constexpr std::size_t kLong = 20;
    if (defaults.table().size() < kLong) makeRows();
}

void SettingsPanel::showEvent(QShowEvent* /*event*/) {
    if (rows_.empty()) makeRows();
}

void SettingsPanel::makeRows() {
    const ParameterEdit edit = [this](const std::string& key, double value, bool /*continues*/) {
        values_.set(key, value);
        showValues();
        Q_EMIT changed();
    };
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (const Parameter& parameter : values_.table()) {
        if (rows_.empty() || rows_.back()->parameter().group != parameter.group)
            layout->addWidget(makeLabel(toQString(parameter.group), "section"));
        layout->addWidget(rows_.emplace_back(new ParameterRow(parameter, edit)));
    }
    showValues();
}

void SettingsPanel::setDefaults(const ParameterSet& defaults) {
    defaults_ = values_ = defaults;
    showValues();
    Q_EMIT changed();
}

void SettingsPanel::lock(const std::string& key, const QString& reason) {
    lockedKey_ = key;
    lockedBecause_ = reason;
    showValues();
}

void SettingsPanel::showValues() {
    for (ParameterRow* row : rows_) {
        const Parameter& parameter = row->parameter();
        row->setState({.value = values_[parameter.key],
                       .resetValue = defaults_[parameter.key],
                       .lockedBecause = parameter.key == lockedKey_ ? lockedBecause_ : QString()});
    }
}

}  // namespace digestwin
