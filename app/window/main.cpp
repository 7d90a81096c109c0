#include <QApplication>
#include <QCommandLineParser>

#include "core/qt_text.h"
#include "studies/manifest.h"
#include "ui/main_window.h"
#include "ui/report/export_command.h"
#include "ui/theme.h"

int main(int argc, char** argv) {
    using namespace digestwin;
    QCommandLineParser parser;
    parser.setApplicationDescription("A digital twin for anaerobic digesters");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("file", "A project, a TOML scenario or a plant log to open",
                                 "[file]");
    addExportOptions(parser);
#ifndef Q_OS_WIN
    // What opens no window needs no display. Windows always has one, and its fonts with it.
    parser.parse(QStringList(argv, argv + argc));
    if (asksForExport(parser) || parser.isSet("help") || parser.isSet("version"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
#endif

    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Digestwin");
    QApplication::setApplicationName("Digestwin");
    QApplication::setApplicationVersion(toQString(programVersion()));
    parser.process(application);
    if (asksForExport(parser)) return runExport(parser);

    applyTheme(preferredTheme());
    MainWindow window;
    if (!parser.positionalArguments().isEmpty()) {
        window.open(parser.positionalArguments().constFirst().toStdString());
    }
    window.show();
    window.offerRecovery();
    return QApplication::exec();
}
