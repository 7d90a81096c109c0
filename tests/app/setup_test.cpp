#include <QFileInfo>
#include <QProcess>

#include "core/files.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

constexpr std::string_view kProgram = "#!/bin/sh\n";

/// Runs the micromamba download of ./dev against a server on the loopback address.
QString fetchMicromamba(const Scratch& scratch, const std::string& publishedHash) {
    const Loopback server([&](const QByteArray& request) {
        return request.contains(".sha256 ") ? publishedHash : std::string(kProgram);
    });
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("DEPS", toQString(scratch.path("deps")));
    environment.insert("MICROMAMBA_RELEASE", toQString(server.address()));
    environment.insert("no_proxy", "127.0.0.1");
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.start(
        "bash",
        {"-euc", ". packaging/setup/common.sh; . packaging/setup/conda.sh; fetch_micromamba"});
    if (!QTest::qWaitFor([&] { return shell.state() == QProcess::NotRunning; }, 60'000))
        return "no end";
    return QString::fromUtf8(shell.readAllStandardError());
}

}  // namespace

class SetupTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDownloadWithThePublishedHashIsInstalled() {
        const Scratch scratch;
        QCOMPARE(fetchMicromamba(scratch, sha256(kProgram) + "\n"), "");
        QVERIFY(QFileInfo(toQString(scratch.path("deps/micromamba"))).isExecutable());
    }

    void anyOtherDownloadIsNot() {
        const Scratch scratch;
        VERIFY_CONTAINS(fetchMicromamba(scratch, sha256("another program")), "does not match");
        QVERIFY(!QFileInfo::exists(toQString(scratch.path("deps/micromamba"))));
    }
};

DIGESTWIN_TEST(SetupTest)

}  // namespace digestwin::testing

#include "setup_test.moc"
