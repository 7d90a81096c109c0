#include "ui/widgets/progress_dialog.h"

#include <QProgressDialog>

#include "core/qt_text.h"

namespace digestwin {

bool runWithProgress(QWidget* parent, const std::function<void(const Monitor&)>& work) {
    constexpr int kSteps = 1000;
    QProgressDialog dialog({}, QObject::tr("Cancel"), 0, kSteps, parent);
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setMinimumDuration(400);
    try {
        work({.onProgress = [&](const std::string& stage, double fraction) {
            dialog.setLabelText(toQString(stage));
            dialog.setValue(static_cast<int>(kSteps * fraction));
            if (dialog.wasCanceled()) throw Cancelled();
        }});
    } catch (const Cancelled&) {
        return false;
    }
    return true;
}

}  // namespace digestwin
