#pragma once

#include <functional>

#include "core/monitor.h"

class QWidget;

namespace digestwin {

/// For work that cannot leave the GUI thread, as drawing with widgets cannot. Each report of its
/// progress lets the window repaint, and the user cancel. False if they did.
bool runWithProgress(QWidget* parent, const std::function<void(const Monitor&)>& work);

}  // namespace digestwin
