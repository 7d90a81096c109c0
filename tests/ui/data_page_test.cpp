#include "ui/data/data_page.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMimeData>
#include <QTabWidget>
#include <QTableView>

#include "core/files.h"
#include "driver.h"
#include "support/support.h"
#include "ui/data/mapping_memory.h"
#include "ui/figures/figure_panel.h"

namespace digestwin::testing {
namespace {

void setCell(const Driver& driver, const QString& table, int row, int column, const QString& text) {
    driver.setCell(driver.find<QTableView>(table), row, column, text);
    QTest::qWait(5);
    driver.waitForDraft();
}

QString dailyRow(const Driver& driver, int row) {
    return Driver::rowText(driver.find<QTableView>("Daily table"), row);
}

}  // namespace

class DataPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMeterIsConfirmedOnceAndNextWeeksFileIsOneClick() {
        const Scratch scratch;
        Driver driver;
        const std::string meter = readFile(fixture("logs/meter-readings.csv"));
        driver.openLog(scratch.write("week1.csv", meter));
        VERIFY_CONTAINS(driver.textOf("Import message"), "running meter");
        QVERIFY(!driver.find("Import").isEnabled());
        setCell(driver, "Columns", 1, 4, "running total");
        setCell(driver, "Columns", 1, 5, "100000");
        setCell(driver, "Columns", 2, 1, "ambient temperature");
        driver.click("In SI units");
        QCOMPARE(dailyRow(driver, 1), "2024-03-02 | 600 | 35");
        QVERIFY(!driver.window().isWindowModified());
        driver.click("Import");
        QVERIFY(driver.window().isWindowModified());
        Driver::waitUntil(
            [&] { return !rememberedMapping(*Source::ofBytes("", meter)).columns.empty(); });

        driver.openLog(scratch.write("week2.csv", meter + "2024-03-04 00:00,1100,96.8\n"));
        driver.click("Import");
        const auto& logs = driver.window().document().project().logs;
        QCOMPARE(logs.size(), 2U);
        QCOMPARE(logs[1]->table.columns[0].values[2], 700.0);
        QVERIFY(logs[1]->meanings[1].role == Role::AmbientTemperature);
    }

    void theWindowAsksWhatAFileLeavesOpen() {
        Driver driver;
        driver.openLog(fixture("logs/ambiguous-dates.csv"));
        VERIFY_CONTAINS(driver.textOf("Import message"), "could be 2024-02-01 or 2024-01-02");
        driver.choose("Date order", "Day first");
        driver.waitForDraft();
        VERIFY_CONTAINS(driver.textOf("Log title"), "from 2024-02-01 to 2024-06-05");

        driver.openLog(fixture("logs/same-day-twice.csv"));
        VERIFY_CONTAINS(driver.textOf("Import message"), "Lines 3 and 4");
        driver.choose("Same time twice", "Keep the last");
        driver.waitForDraft();
        QCOMPARE(dailyRow(driver, 1), "2024-01-02 | 910");
    }

    void cellsArePastedAndFilesDropped() {
        Driver driver;
        driver.click("Show Data");
        QApplication::clipboard()->setText("Day\t<b>x</b>\t=1+1\tFlow (m³/d)\n1\t2,5\t3\t20\n");
        driver.press(Qt::Key_V);
        driver.waitForDraft();
        VERIFY_CONTAINS(Driver::rowText(driver.find<QTableView>("Columns"), 1), "<b>x</b> | other");
        setCell(driver, "Reactors", 0, 1, "-5");
        VERIFY_CONTAINS(driver.textOf("Import message"), "cannot be -5");
        setCell(driver, "Reactors", 0, 1, "600");
        QCOMPARE(dailyRow(driver, 0), "1 | 2.5 | 3 | 20 | 30");

        driver.click("Show Twin");
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(toQString(fixture("logs/two-reactors.csv")))});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop({5, 5}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&driver.window(), &enter);
        QApplication::sendEvent(&driver.window(), &drop);
        driver.waitForDraft();
        QVERIFY(driver.find("Data page").isVisible());
        QCOMPARE(dailyRow(driver, 0), "2024-01-01 | 10 | 50");
    }

    void aFlaggedSpanIsExcludedAndIncludedAgain() {
        const Scratch scratch;
        Driver driver;
        driver.openLog(scratch.write("log.csv", syntheticLog(12, [](int day, double& gas, double&) {
                                         if (day == 0) gas = 30;
                                     })));
        driver.find<QTabWidget>("Views of the log").setCurrentIndex(2);
        VERIFY_CONTAINS(Driver::rowText(driver.find<QTableView>("Quality flags"), 0),
                        "Far too little gas");
        Driver::clickRow(driver.find<QTableView>("Quality flags"), 0);
        driver.click("Exclude from this column");
        driver.waitForDraft();
        VERIFY_CONTAINS(dailyRow(driver, 0), "2021-01-04 | – |");
        QCOMPARE(driver.find<FigurePanel>("series").figure().bands.size(), 1U);
        Driver::clickRow(driver.find<QTableView>("Exclusions"), 0);
        driver.click("Include again");
        driver.waitForDraft();
        VERIFY_CONTAINS(dailyRow(driver, 0), "2021-01-04 | 30 |");
    }

    void anExampleOpensFromTheCatalogueAndAWrongCopyDoesNot() {
        Driver driver;
        driver.click("Show Data");
        driver.click("Catalogue…");
        auto& datasets = driver.find<QTableView>("Datasets");
        Driver::clickRow(datasets, 3);
        VERIFY_CONTAINS(driver.textOf("Dataset details"), "Schroer and Just");
        driver.click("Use a local copy…");
        driver.answerFileDialog(fixture("logs/two-reactors.csv"));
        QTRY_VERIFY(driver.textOf("Dataset message").contains("is not the muscatine dataset"));
        Driver::clickRow(datasets, 0);
        driver.click("Open dataset");
        QTRY_VERIFY(driver.textOf("Log title").contains("500 rows of synthetic data"));
        driver.click("Import");
        driver.click("Show Train");
        QCOMPARE(driver.find<QComboBox>("Target").currentText(), "CH4_Prod_L_d");
    }
};

DIGESTWIN_TEST(DataPageTest)

}  // namespace digestwin::testing

#include "data_page_test.moc"
