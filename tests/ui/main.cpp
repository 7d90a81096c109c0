#include <QApplication>

#include "support/support.h"
#include "ui/theme.h"

int main(int argc, char** argv) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    // Settings, mappings and autosaves go to a folder that ends with the test.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
        qputenv(variable, home.path().toUtf8());
    QApplication::setOrganizationName("Digestwin tests");
    digestwin::applyTheme(digestwin::Theme::light());
    return digestwin::testing::runRegisteredTest(QApplication::arguments());
}
