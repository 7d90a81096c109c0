#include <QApplication>

#include "support/support.h"
#include "ui/theme.h"

int main(int argc, char** argv) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);

    QApplication::setOrganizationName("Digestwin tests");
    digestwin::applyTheme(digestwin::Theme::light());
    return digestwin::testing::runRegisteredTest(QApplication::arguments());
}
