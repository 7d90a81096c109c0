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
    parser.addPositionalArgument("file", "A project, a TOML scenario or a plant log to open",
                                 "[file]");
    parser.process(application);

    applyTheme(preferredTheme());
    MainWindow window;
    if (!parser.positionalArguments().isEmpty()) {
        window.open(parser.positionalArguments().constFirst().toStdString());
    }
    window.show();
    window.offerRecovery();
    return QApplication::exec();
}
