#include "ui/train/train_page.h"

#include <QApplication>
#include <QComboBox>
#include <QImage>
#include <QListWidget>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QTableView>

#include "core/files.h"
#include "driver.h"
#include "studies/manifest.h"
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

void exportFigure(const Driver& driver, const QString& panel, const std::string& path) {
    driver.click("Export figure", &driver.find(panel));
    driver.click("Save…", QApplication::activeModalWidget());
    driver.answerFileDialog(path);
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
            for (const char* suffix : {".png", ".pdf"})
                exportFigure(driver, toQString(id), scratch.path(id + suffix));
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
        QCOMPARE(textsOf(result->manifest["options"]["inputs"]),
                 std::vector<std::string>{"D1 alkalinity (mg/L)"});
        const QWidget& page = driver.find("Train page");
        VERIFY_CONTAINS(driver.textOf("Result title"), "Total biogas in <b>log.csv, 1 day ahead");

        driver.openTab("Results", "Warnings");
        auto& warnings = driver.find<QTableView>("Plant warnings", &page);
        QCOMPARE(Driver::rowText(warnings, 0),
                 "Critical | D1 | VFA/ALK | 2021-04-14 | 2021-04-23 | 0.6 | Warning from 0.3, "
                 "Critical above 0.5 | ");
        Driver::clickRow(warnings, 0);
        VERIFY_CONTAINS(driver.find("readout", &driver.find("stability", &page)).accessibleName(),
                        "2021-04-14, D1 0.6");

        driver.choose("Target", "D1 VFA");
        QCOMPARE(trainAndWait(driver), result);
        VERIFY_CONTAINS(driver.textOf("Training message"), "Choose the gas kind");
    }

    void anEngineerReadsTheEvidence() {
        const Scratch scratch;
        Driver driver;
        openFile(driver, scratch.write("log.csv", syntheticLog(300)));
        driver.type("horizon", "2");
        driver.type("seeds", "2");
        driver.click("Full study");
        driver.setCell(driver.find<QTableView>("Feeds for the ceiling"), 0, 2, "2,5");
        const auto result = trainAndWait(driver);
        const auto firstRow = [&](const QString& table) {
            return Driver::rowText(driver.find<QTableView>(table + " table"), 0);
        };
        const auto figure = [&](const char* id) -> const Figure& {
            return driver.find<FigurePanel>(id).figure();
        };
        const auto exported = [&](const char* id) {
            exportFigure(driver, id, scratch.path(std::string(id) + ".png"));
            return inkOf(QImage(toQString(scratch.path(std::string(id) + ".png"))));
        };

        driver.openTab("Results", "Leaderboard");
        VERIFY_CONTAINS(firstRow("leaderboard"), "persistence | 2 |");
        driver.choose("Days ahead", "1 day");
        VERIFY_CONTAINS(firstRow("leaderboard"), "persistence | 1 |");
        driver.openTab("Results", "Folds");
        QCOMPARE(figure("split").y.names.size(), result->sheet("folds")->rows.size());
        QVERIFY(exported("split") > 0.1);

        driver.openTab("Results", "Explanation");
        driver.choose("Explained day", "2021-10-25");
        VERIFY_CONTAINS(toQString(figure("waterfall").title), "2021-10-25");
        QCOMPARE(figure("waterfall").guides.back().value,
                 result->predicted.at(result->predicted.size() - 6));
        driver.choose("Feature", "The plant's");
        VERIFY_CONTAINS(toQString(figure("dependence").title), "present level");
        QVERIFY(exported("beeswarm") > 0.01);

        driver.openTab("Results", "Physics");
        VERIFY_CONTAINS(driver.textOf("audit finding"), "(100 %) have a ceiling");
        QCOMPARE(figure("audit").series.at(2).name, "Biogas ceiling");

        driver.openTab("Results", "Networks");
        driver.click("Save table", &driver.find("epochs sheet"));
        driver.answerFileDialog(scratch.path("epochs.csv"));
        VERIFY_CONTAINS(toQString(readFile(scratch.path("epochs.csv"))), "window study,28,2,");
        driver.openTab("Networks", "Gates");
        driver.choose("Checkpoint", "window study: window 14");
        Driver::waitUntil(
            [&] { return toQString(figure("forget").caption).contains("window 14"); });
        QTest::keyClick(&driver.find<QSlider>("Last day of the window"), Qt::Key_Left);
        Driver::waitUntil(
            [&] { return toQString(figure("forget").caption).endsWith("2021-10-29"); });
        QVERIFY(exported("cell") > 0.02);
        driver.openTab("Networks", "Window study");
        VERIFY_CONTAINS(driver.textOf("windows finding"), "Over 2 seeds");
        driver.openTab("Networks", "Ablation");
        VERIFY_CONTAINS(firstRow("ablation"), "linear alone");
        QCOMPARE(figure("ablation-ceiling").categories.size(), 7U);
    }

    void aStoredModelForecastsFromNewRowsAndAnEditedPlan() {
        const Scratch scratch;
        Driver driver;
        openFile(driver, scratch.write("log.csv", syntheticLog(300)));
        driver.type("horizon", "3");
        driver.click("The feed plan is known");
        const auto first = trainAndWait(driver);
        driver.click("Show Runs");
        Driver::clickRow(driver.find<QTableView>("Runs"), 0);
        driver.click("Open run");
        Driver::waitUntil([&] { return driver.find<TrainPage>("Train page").result() != first; });

        driver.openTab("Results", "Days ahead");
        const auto shows = [&](const char* text) {
            Driver::waitUntil([&] { return driver.textOf("Outlook notes").contains(text); });
        };
        shows("after 2021-10-30");
        QMenu& menu = *driver.find<QPushButton>("Add new rows").menu();
        menu.popup({});
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(menu.actions().constFirst()).center());
        driver.answerFileDialog(scratch.write("newer.csv", syntheticLog(310)));
        shows("after 2021-11-09");

        const auto forecast = [&] {
            return driver.find<FigurePanel>("outlook").figure().series.back().y.back();
        };
        const double before = forecast();
        auto& plan = driver.find<QTableView>("Feed plan");
        driver.setCell(plan, 2, 1, "0");
        Driver::waitUntil([&] { return forecast() != before; });
        QVERIFY(forecast() < before - 300);
        for (const auto& [text, error] :
             {std::pair("-5", "cannot be negative"), std::pair("lots", "'lots'")}) {
            driver.setCell(plan, 2, 1, text);
            const QString part = error;
            Driver::waitUntil([&] { return driver.textOf("Outlook error").contains(part); });
            QCOMPARE(Driver::rowText(plan, 2), "2021-11-12 | 0");
        }
        driver.click("Save table", &driver.find("outlook sheet"));
        driver.answerFileDialog(scratch.path("ahead.csv"));
        VERIFY_CONTAINS(toQString(readFile(scratch.path("ahead.csv"))),
                        "time,predicted,lower,upper,");
    }

    void aSavedRunGetsASurrogate() {
        const Scratch scratch;
        Driver driver;
        saveRun(*driver.run(), scratch.path("run.h5"));
        openFile(driver, scratch.path("run.h5"));
        QVERIFY(driver.find("Recipe").isVisible());
        VERIFY_CONTAINS(toQString(trainAndWait(driver)->title), "surrogate of run.h5");
        driver.openTab("Results", "Stress tests");
        QCOMPARE(driver.find<FigurePanel>("free-run").figure().series.front().y.size(), 30U);
    }

    void muscatineGivesThePublishedBaseline() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        Driver driver;
        openFile(driver, muscatineLog());

        driver.type("Test from", "2022-08-26");

        const auto result = trainAndWait(driver);
        VERIFY_CONTAINS(driver.textOf("Decision"), "ft³/min, against persistence's 29.91");
        QVERIFY(result->scoreOf(result->model).test.rmse <= 23.3);
        QCOMPARE(driver.find<FigurePanel>("stability", &driver.find("Train page"))
                     .figure()
                     .series.size(),
                 2U);
    }
};

DIGESTWIN_TEST(TrainPageTest)

}  // namespace digestwin::testing

#include "train_page_test.moc"
