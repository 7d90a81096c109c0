#include <QTableView>

#include "driver.h"
#include "process/scenario_file.h"
#include "ui/figures/figure_panel.h"

namespace digestwin::testing {

class OperationPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anotherModelBringsItsSlidersPlotsAndBalances() {
        Driver driver;
        driver.click("Pin run");
        driver.choose("Preset", "adm1-bsm2");
        QCOMPARE(driver.run()->scenario.model->name, "adm1");
        QCOMPARE(driver.find<FigurePanel>("Plot 4").figure().id, "pH");
        QCOMPARE(driver.find<QTableView>("Balances").model()->rowCount(), 3);
        QVERIFY(driver.find("k_m_ac slider").isVisible());

        QTest::keyClicks(&driver.find("Find a parameter"), "decay hydrogen");
        QVERIFY(!driver.find("k_m_ac slider").isVisible());
        driver.type("k_dec_X_h2", "0,1");
        QCOMPARE(driver.run()->scenario.parameters["k_dec_X_h2"], 0.1);
        driver.type("Find a parameter", "heater");
        driver.choose("heater", "off");
        QVERIFY(driver.run()->run[Run::kTemperature].series[0][0] < 12);

        for (int step = 0; step < 3; ++step) driver.click("Undo");
        QCOMPARE(driver.run()->scenario.name, kOpeningPreset);
        QCOMPARE(driver.find<FigurePanel>("Plot 4").figure().id, "S1");
    }

    void eventsAreAddedTypedAndDragged() {
        Driver driver;
        driver.choose("Preset", "souring");
        QCOMPARE(driver.run()->run.days, 90);
        VERIFY_CONTAINS(Driver::rowText(driver.find<QTableView>("Twin warnings"), 0),
                        "low pH, to 0 %");
        driver.openTab("Tables of the run", "Schedule");
        driver.choose("Add an event", "bicarbonate dose");
        auto& table = driver.find<QTableView>("Schedule");
        driver.setCell(table, 1, 2, "90 min");
        driver.setCell(table, 1, 4, "75");
        const auto dose = [&] { return driver.scenario().schedule.events().back(); };
        QVERIFY(dose() == (Event{45, "bicarbonate", 75, Event::Kind::BicarbonateDose, 1.0 / 16}));
        driver.setCell(table, 1, 1, "-3");
        VERIFY_CONTAINS(driver.textOf("Schedule error"), "day cannot be -3");

        QWidget& timeline = driver.find("Timeline");
        const QPoint bar(timeline.width() / 2 + 1, 24);
        const int tenDays = (timeline.width() - 28) / 9;
        QTest::mousePress(&timeline, Qt::LeftButton, {}, bar);
        for (const int share : {2, 1})
            QTest::mouseMove(&timeline, bar + QPoint(tenDays / share, 0));
        QTest::mouseRelease(&timeline, Qt::LeftButton);
        QCOMPARE(dose().day, 55.0);
        driver.click("Undo");
        QCOMPARE(dose().day, 45.0);
        const std::vector<double> ph = driver.run()->run[Run::kPh].series[0];
        QVERIFY(ph[45] > ph[44] + 0.1);
    }

    void aFeedstockSetsTheFeedAndTheEnergyFollows() {
        Driver driver;
        driver.choose("Preset", "buffered");
        driver.openTab("Tables of the run", "Energy");
        const auto januaryHeat = [&] {
            return driver.run() ? driver.find<FigurePanel>("energy").figure().series[0].y[0] : 0;
        };
        const double before = januaryHeat();
        driver.click("Feedstock…");
        driver.choose("Library entry", "Maize");
        driver.click("Feed this");
        VERIFY_CONTAINS(driver.textOf("Dialog error"), "Describe it as diluted");
        driver.type("vs", "20");
        driver.click("Feed this");
        VERIFY_NEAR(driver.scenario().parameters["S1_in"], 20 * 357 / 0.35, 50.0);
        QVERIFY(januaryHeat() > 1.3 * before);
    }

    void aSyntheticLogOpensOnTheDataPage() {
        const Scratch scratch;
        Driver driver;
        driver.choose("Preset", "ammonia");
        driver.click("Synthetic log…");
        driver.type("reactors", "2");
        driver.click("Save the log…");
        driver.answerFileDialog(scratch.path("log.csv"));
        Driver::waitUntil([&] { return !driver.find("Twin page").isVisible(); });
        driver.waitForDraft();
        driver.choose("Indicator", "Free ammonia");
        const Figure& figure = driver.find<FigurePanel>("stability").figure();
        QVERIFY(figure.id == "ammonia" && figure.synthetic && figure.series.size() == 2);
    }
};

DIGESTWIN_TEST(OperationPageTest)

}  // namespace digestwin::testing

#include "operation_page_test.moc"
