#pragma once

#include "ui/widgets/parameter_panel.h"

namespace digestwin {

/// Opens a dialog of settings, and returns at once, with their panel. If `accept` throws
/// InputError, the dialog says why and stays open. `above`, if given, stands over the panel.
SettingsPanel* askForSettings(QWidget* parent, const QString& title, const QString& sentence,
                              const QString& button, const ParameterSet& defaults,
                              std::function<void(const ParameterSet&)> accept,
                              QWidget* above = nullptr);

}  // namespace digestwin
