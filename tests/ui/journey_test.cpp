#include <QTableView>

#include "core/files.h"
#include "driver.h"

namespace digestwin::testing {

/// The walk of docs/tutorial.md, from an empty project.
class JourneyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anEngineerGoesFromALogToAReport() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        const Scratch scratch;
        Driver driver;
        const Project& project = driver.window().document().project();
        const auto waitForRun = [&](std::size_t count, const char* study) {
            Driver::waitUntil([&] { return project.runs.size() == count; });
            return project.runs.back().study() == study;
        };

        driver.click("Show Data");
        driver.click("Catalogue…");
        auto& datasets = driver.find<QTableView>("Datasets");
        for (int row = 0; row < datasets.model()->rowCount(); ++row) {
            if (Driver::rowText(datasets, row).startsWith("muscatine"))
                Driver::clickRow(datasets, row);
        }
        driver.click("Use a local copy…");
        driver.answerFileDialog(muscatineLog());
        Driver::waitUntil([&] { return driver.find("Import").isEnabled(); });
        driver.click("Import");

        driver.click("Show Train");
        driver.type("horizon", "7");
        driver.click("The feed plan is known");
        driver.choose("Model", "feed-response");
        driver.click("Train");
        QVERIFY(waitForRun(1, "forecast"));
        driver.openTab("Results", "Days ahead");
        driver.waitForText("Outlook notes", "after 2023-03-31");

        driver.click("Show Feed plan");
        driver.click("Start planning");
        driver.waitForText("Plan verdict", "The expected gas");

        driver.click("Show Explore");
        driver.type("Methane fraction", "0.6");
        driver.choose("Flagged inputs", "Drop and bridge");
        driver.click("Replay the log");
        QVERIFY(waitForRun(3, "replay"));
        driver.click("Next step");
        QVERIFY(waitForRun(4, "calibrate"));
        driver.click("Next step");
        driver.click("Next step");
        QVERIFY(waitForRun(5, "catch-up"));

        driver.click("Show Report");
        for (const QString format : {"PDF", "HTML"}) {
            driver.click("Write " + format + "…");
            driver.answerFileDialog(scratch.path("report"));
            driver.waitForText("Report message", "Wrote report." + format.toLower());
        }
        QVERIFY(readFile(scratch.path("report.pdf")).starts_with("%PDF"));
        const QString html = toQString(readFile(scratch.path("report.html")));
        for (const char* part : {"Schroer and Just", "<td>2023-04-07</td>",
                                 "<td>Critical</td><td>Dig1</td>", "With load=+30%"})
            QVERIFY2(html.contains(part), part);
        QCOMPARE(html.count("The rows are those under"), 1);
        QVERIFY(html.contains(toQString(sha256(readFile(muscatineLog())))));
    }
};

DIGESTWIN_TEST(JourneyTest)

}  // namespace digestwin::testing

#include "journey_test.moc"
