#include <QApplication>
#include <QStandardPaths>

#include "support/support.h"
#include "ui/theme.h"

int main(int argc, char** argv) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QStandardPaths::setTestModeEnabled(true);
    digestwin::applyTheme(digestwin::Theme::light());
    return digestwin::testing::runRegisteredTest(QApplication::arguments());
}
