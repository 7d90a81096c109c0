#include "support/support.h"

#include <map>

#include <QFileInfo>
#include <QStandardPaths>
#include <QTcpServer>
#include <QTcpSocket>

#include "core/calendar.h"
#include "core/error.h"
#include "core/files.h"
#include "core/random.h"
#include "core/user_cache.h"

namespace digestwin::testing {
namespace {

std::map<QString, TestFactory>& registry() {
    static std::map<QString, TestFactory> tests;
    return tests;
}

}  // namespace

bool registerTest(const char* sourceFile, TestFactory factory) noexcept {
    return registry().emplace(QFileInfo(sourceFile).baseName(), factory).second;
}

int runRegisteredTest(QStringList arguments) {
    const auto found = registry().find(arguments.value(1));
    if (found == registry().end()) {
        for (const auto& test : registry())
            qWarning("Name a test, such as %s", qPrintable(test.first));
        return 1;
    }
    arguments.removeAt(1);
    // Settings, mappings, autosaves and weights go to a folder that ends with the test.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
        qputenv(variable, home.path().toUtf8());
#ifdef Q_OS_WIN
    QStandardPaths::setTestModeEnabled(true);  // Windows reads none of those.
    QDir(toQString(cacheFolder(""))).removeRecursively();
#endif
    return QTest::qExec(found->second().get(), arguments);
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return QString::fromUtf8(error.what());
    }
    return "no error";
}

std::string fixture(const std::string& name) {
    return QFileInfo(toQString("tests/fixtures/" + name)).absoluteFilePath().toStdString();
}

InputFile logOf(const std::string& bytes, const std::function<void(Mapping&)>& adjust,
                const Mapping& given) {
    Import import = beginImport(Source::ofBytes("log.csv", bytes), given);
    if (adjust) adjust(import.mapping);
    return finishImport(import);
}

QString rowsOf(Table table) {
    for (Column& column : table.columns) column.name.clear();
    return toQString(toCsv(table)).section('\n', 1).trimmed().replace('\n', " | ");
}

std::string muscatineLog() {
    return publicData("muscatine/LABS-raw.csv");
}

std::string publicData(const std::string& name) {
    const QFileInfo file(qEnvironmentVariable("DIGESTWIN_PUBLIC_DATA") + "/" + toQString(name));
    return file.canonicalFilePath().toStdString();
}

std::string Scratch::path(const std::string& name) const {
    return folder_.filePath(toQString(name)).toStdString();
}

std::string Scratch::write(const std::string& name, std::string_view contents) const {
    writeFile(path(name), contents);
    return path(name);
}

Loopback::Loopback(const std::function<std::string(const QByteArray&)>& bodyFor)
    : server_(std::make_unique<QTcpServer>()) {
    server_->listen(QHostAddress::LocalHost);
    QObject::connect(server_.get(), &QTcpServer::newConnection, [this, bodyFor] {
        QTcpSocket* socket = server_->nextPendingConnection();
        QObject::connect(socket, &QTcpSocket::readyRead, [socket, bodyFor] {
            const std::string body = bodyFor(socket->readAll());
            socket->write(QByteArray::fromStdString(body.empty()
                                                        ? "HTTP/1.0 404 Not Found\r\n\r\n"
                                                        : "HTTP/1.0 200 OK\r\n\r\n" + body));
            socket->disconnectFromHost();
        });
    });
}

Loopback::~Loopback() = default;

std::string Loopback::address() const {
    return fmt::format("http://127.0.0.1:{}", server_->serverPort());
}

std::string syntheticLog(int days, const std::function<void(int, double&, double&)>& edit) {
    RandomStream random(7, "synthetic log");
    const int first = dayOfDate(2021, 1, 4).value_or(0);
    std::string csv = "Date,Biogas (m3/d),Feed (t/d),D1 VFA (mg/L),D1 alkalinity (mg/L)\n";
    double stored = 20;
    for (int day = 0; day < days; ++day) {
        double feed = (day % 7 < 5 ? 24 : 10) + 3 * random.normal();
        stored = 0.6 * stored + 0.4 * feed;
        double gas = 50 * stored + 0.2 * day + 15 * random.normal();
        if (edit) edit(day, gas, feed);
        csv += fmt::format("{},{},{},{},4000\n", formatDay(first + day, Calendar::Dates),
                           std::isnan(gas) ? "" : fmt::format("{:.1f}", gas),
                           std::isnan(feed) ? "" : fmt::format("{:.2f}", feed),
                           day >= 100 && day < 110 ? 2400 : 800);
    }
    return csv;
}

}  // namespace digestwin::testing
