#include "ui/widgets/parameter_panel.h"

#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/widgets/controls.h"

namespace digestwin {

ParameterPanel::ParameterPanel(const ParameterTable& table, const ParameterEdit& edit) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (const Parameter& parameter : table) {
        if (rows_.empty() || rows_.back()->parameter().group != parameter.group) {
            layout->addWidget(makeLabel(toQString(parameter.group), "section"));
        }
        rows_.push_back(new ParameterRow(parameter, edit));
        layout->addWidget(rows_.back());
        connect(rows_.back(), &ParameterRow::draggingChanged, this,
                &ParameterPanel::draggingChanged);
    }
}

void ParameterPanel::refresh(const std::function<ParameterState(const Parameter&)>& stateOf) {
    for (ParameterRow* row : rows_) row->setState(stateOf(row->parameter()));
}

SettingsPanel::SettingsPanel(const ParameterSet& defaults)
    : ParameterPanel(defaults.table(),
                     [this](const std::string& key, double value, bool /*continues*/) {
                         values_.set(key, value);
                         showValues();
                         Q_EMIT changed();
                     }),
      defaults_(defaults),
      values_(defaults) {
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
    refresh([this](const Parameter& parameter) {
        return ParameterState{
            .value = values_[parameter.key],
            .resetValue = defaults_[parameter.key],
            .lockedBecause = parameter.key == lockedKey_ ? lockedBecause_ : QString()};
    });
}

}  // namespace digestwin
