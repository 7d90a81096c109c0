#include <QApplication>
#include <QCommandLineParser>

#include "core/qt_text.h"
#include "studies/manifest.h"
#include "ui/main_window.h"
#include "ui/theme.h"

int main(int argc, char** argv) {
    using namespace digestwin;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Digestwin");
    QApplication::setApplicationName("Digestwin");
    QApplication::setApplicationVersion(toQString(programVersion()));

    QCommandLineParser parser;
    parser.setApplicationDescription("A digital twin for anaerobic digesters");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("scenario", "A TOML scenario to open", "[scenario]");
    parser.process(application);

    applyTheme(preferredTheme());
    MainWindow window;
    if (!parser.positionalArguments().isEmpty()) {
        window.openScenario(parser.positionalArguments().constFirst().toStdString());
    }
    window.show();
    return QApplication::exec();
}
