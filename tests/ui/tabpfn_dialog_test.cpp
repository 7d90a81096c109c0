#include "ui/sensor/tabpfn_dialog.h"

#include <QPushButton>
#include <QSignalSpy>
#include <QTcpServer>

#include "core/files.h"
#include "driver.h"
#include "studies/sensor/tabpfn_weights.h"

namespace digestwin::testing {
namespace {

/// The dialog over the window, with an empty cache.
struct Opened : Driver {
    Opened() {
        qputenv("XDG_CACHE_HOME", scratch.path("cache").c_str());
        dialog = new TabPfnDialog(&window());
        dialog->show();
        waitForRest();
    }

    void waitForRest() const {
        waitUntil([this] { return find("Choose file…").isEnabled(); });
    }

    void add(const std::string& path) const {
        click("Choose file…");
        answerFileDialog(path);
        waitForRest();
    }

    Scratch scratch;
    TabPfnDialog* dialog;
};

}  // namespace

class TabPfnDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void v2IsDownloadedOnRequest() {
        int requests = 0;
        const Loopback hub([&](const QByteArray&) {
            ++requests;
            return readFile(fixture("tabpfn/v2.ckpt"));
        });
        qputenv("HF_ENDPOINT", hub.address().c_str());
        const Opened ui;
        const QSignalSpy changes(ui.dialog, &TabPfnDialog::weightsChanged);
        QCOMPARE(ui.textOf("TabPFN v2 status"), "Not here yet.");
        QCOMPARE(requests, 0);
        ui.click("Download v2");
        ui.waitForRest();
        VERIFY_CONTAINS(ui.textOf("TabPFN v2 status"),
                        toQString("Ready. SHA-256 " + sha256(readFile(fixture("tabpfn/v2.ckpt")))));
        QCOMPARE(changes.size(), 1);
        QVERIFY(!ui.find("Download v2").isEnabled());
    }

    void aDownloadThatStallsIsCancelled() {
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        qputenv("HF_ENDPOINT", "http://127.0.0.1:" + QByteArray::number(silent.serverPort()));
        const Opened ui;
        ui.click("Download v2");
        Driver::waitUntil([&] { return silent.hasPendingConnections(); });
        QVERIFY(ui.find("Progress of the weights").isVisible());
        ui.click("Cancel download");
        ui.waitForRest();
        QCOMPARE(ui.textOf("TabPFN message"), "Cancelled.");
        QVERIFY(ui.find("Download v2").isEnabled());
        QVERIFY(!tabPfnStatus(TabPfnVersion::V2).usable());
    }

    void v25NeedsItsTermsAndItsTable() {
        const Opened ui;
        ui.add(fixture("tabpfn/v2.5.ckpt"));
        VERIFY_CONTAINS(ui.textOf("TabPFN message"), "say that you accept them");
        QCOMPARE(ui.textOf("TabPFN v2.5 status"), "Not here yet.");

        ui.click("I accept the terms of v2.5");
        ui.add(fixture("tabpfn/v2.5.ckpt"));
        VERIFY_CONTAINS(ui.textOf("TabPFN v2.5 status"), "still lacks its column table");
        ui.add(fixture("tabpfn/table.pt"));
        VERIFY_CONTAINS(ui.textOf("TabPFN message"), "is not the makers' column table");
    }
};

DIGESTWIN_TEST(TabPfnDialogTest)

}  // namespace digestwin::testing

#include "tabpfn_dialog_test.moc"
