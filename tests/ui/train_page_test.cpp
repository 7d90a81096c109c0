#include "ui/train/train_page.h"

#include <QComboBox>
#include <QImage>
#include <QListWidget>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>

#include "core/files.h"
#include "driver.h"
#include "support/support.h"
#include "ui/figures/figure_panel.h"

namespace digestwin::testing {
namespace {

std::shared_ptr<const TrainingResult> trainAndWait(const Driver& driver) {
    driver.click("Train");
    Driver::waitUntil([&] { return driver.find("Train").isEnabled(); });
    return driver.find<TrainPage>("Train page").result();
}

void openFile(const Driver& driver, const std::string& path) {
    driver.click("Show Train");
    driver.click("Open a plant log…", &driver.find("Train page"));
    driver.answerFileDialog(path);
    driver.waitForDraft();
    driver.click("Import");
}

/// The share of the image that is not white.
double inkOf(const QImage& image) {
    const QImage grey = image.convertToFormat(QImage::Format_Grayscale8);
    const std::span pixels(grey.constBits(), grey.sizeInBytes());
    return static_cast<double>(
               std::ranges::count_if(pixels, [](uchar level) { return level < 200; })) /
           static_cast<double>(pixels.size());
}

}  // namespace

class TrainPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNewcomerTrainsCancelsAndExports() {
        const Scratch scratch;
        Driver driver;
        driver.click("Show Train");
        driver.click("Train a model");
        const auto& page = driver.find<TrainPage>("Train page");
        Driver::waitUntil([&] { return page.result() && driver.find("Train").isEnabled(); });
        const auto first = page.result();
        VERIFY_CONTAINS(driver.textOf("Decision"), "The auto surrogate beats persistence");
        VERIFY_CONTAINS(driver.textOf("Result title"), "synthetic");
        VERIFY_CONTAINS(Driver::rowText(driver.find<QTableView>("Scores"), 0), "persistence");
        QCOMPARE(driver.textOf("Stale result"), "");

        driver.choose("Recipe", "lag");
        VERIFY_CONTAINS(driver.textOf("Stale result"), "have changed");
        driver.click("Train");
        const auto& loss = driver.find<FigurePanel>("Live loss");
        Driver::waitUntil([&] { return loss.figure().series.at(0).y.size() > 5; });
        QVERIFY(loss.isVisible() && driver.find<QProgressBar>("Progress").isVisible());
        QVERIFY(loss.figure().series.at(0).y.back() < loss.figure().series.at(0).y.front());
        driver.click("Cancel", &page);
        Driver::waitUntil([&] { return driver.find("Train").isEnabled(); });
        QCOMPARE(driver.textOf("Training message"), "Cancelled.");
        QCOMPARE(page.result(), first);

        for (const std::string id :
             {"prediction", "parity", "residuals", "histogram", "shap", "loss"}) {
            QVERIFY(driver.find(toQString(id)).isVisible());
            // A name without a suffix is saved as PNG.
            for (const char* suffix : {"", ".pdf"}) {
                driver.click("Save figure", &driver.find(toQString(id)));
                driver.answerFileDialog(scratch.path(id + suffix));
            }
            const QImage image(toQString(scratch.path(id + ".png")));
            QVERIFY(image.width() > 1300 && inkOf(image) > 0.01);
            const QByteArray pdf = QByteArray::fromStdString(readFile(scratch.path(id + ".pdf")));
            QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/Font") &&
                    !pdf.contains("/Subtype /Image"));
        }

        driver.find<QPushButton>("Save").menu()->actions().constFirst()->trigger();
        driver.answerFileDialog(scratch.path("p.csv"));
        QCOMPARE(readFile(scratch.path("p.csv")), toCsv(first->predictionsTable(), "NL/d"));
    }

    void editedSettingsAreUsedAndTheTwinMakesAResultStale() {
        Driver driver;
        driver.click("Show Train");
        const QWidget& page = driver.find("Train page");
        driver.type("days", "1120", &page);
        driver.type("rounds", "7", &page);
        const auto result = trainAndWait(driver);
        QCOMPARE(result->testDays.size(), 200U);
        QCOMPARE(result->losses.size(), 7U);

        driver.click("Show Twin");
        driver.type("mu_max2", "0.1");
        driver.click("Show Train");
        VERIFY_CONTAINS(driver.textOf("Stale result"), "have changed");
        QCOMPARE(trainAndWait(driver), result);
        VERIFY_CONTAINS(driver.textOf("Training message"), "makes no methane");
    }

    void closingTheWindowStopsTheTraining() {
        auto driver = std::make_unique<Driver>();
        driver->click("Show Train");
        driver->choose("Recipe", "lag");
        driver->click("Train");
        const QPointer<FigurePanel> loss = &driver->find<FigurePanel>("Live loss");
        Driver::waitUntil([&] { return !loss->figure().series.at(0).y.empty(); });
        driver.reset();
        QTest::qWait(50);
        QVERIFY(loss.isNull());
    }

    void aPlantLogGetsAForecastAndWarningRows() {
        const Scratch scratch;
        Driver driver;
        openFile(driver, scratch.write("<b>log.csv", syntheticLog(300)));
        QCOMPARE(driver.find<QComboBox>("Gas kind").currentText(), "Total biogas");
        Driver::clickRow(driver.find<QListWidget>("Other inputs"), 2);
        const auto result = trainAndWait(driver);
        QCOMPARE(result->manifest["options"]["feed_columns"][0].toString(), "Feed (t/d)");
        QCOMPARE(result->manifest["options"]["inputs"][0].toString(), "D1 VFA (mg/L)");
        const QWidget& page = driver.find("Train page");
        VERIFY_CONTAINS(driver.textOf("Result title"), "Total biogas in <b>log.csv, 1 day ahead");

        driver.find<QTabWidget>("Results").setCurrentIndex(1);
        auto& warnings = driver.find<QTableView>("Plant warnings", &page);
        QCOMPARE(Driver::rowText(warnings, 0),
                 "Critical | D1 | VFA/ALK | 2021-04-14 | 2021-04-23 | 0.6 | Warning from 0.3, "
                 "Critical above 0.5");
        Driver::clickRow(warnings, 0);
        VERIFY_CONTAINS(driver.find("readout", &driver.find("stability", &page)).accessibleName(),
                        "2021-04-14, D1 0.6");

        driver.choose("Target", "D1 VFA");
        QCOMPARE(trainAndWait(driver), result);
        VERIFY_CONTAINS(driver.textOf("Training message"), "Choose the gas kind");
    }

    void aSavedRunGetsASurrogate() {
        const Scratch scratch;
        Driver driver;
        saveRun(*driver.run(), scratch.path("run.h5"));
        openFile(driver, scratch.path("run.h5"));
        QVERIFY(driver.find("Recipe").isVisible());
        VERIFY_CONTAINS(toQString(trainAndWait(driver)->title), "surrogate of run.h5");
    }

    void muscatineGivesThePublishedBaseline() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        Driver driver;
        openFile(driver, muscatineLog());

        driver.type("Test from", "2022-08-26");

        const auto result = trainAndWait(driver);
        VERIFY_CONTAINS(driver.textOf("Decision"), "ft³/min, against persistence's 29.91");
        QVERIFY(result->scoreOf(result->model).test.rmse <= 25);
        QCOMPARE(driver.find<FigurePanel>("stability", &driver.find("Train page"))
                     .figure()
                     .series.size(),
                 2U);
    }
};

DIGESTWIN_TEST(TrainPageTest)

}  // namespace digestwin::testing

#include "train_page_test.moc"
