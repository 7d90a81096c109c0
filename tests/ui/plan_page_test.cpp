#include <QListWidget>
#include <QTableView>

#include "core/files.h"
#include "driver.h"
#include "support/gompertz_plant.h"
#include "ui/figures/figure_panel.h"
#include "ui/plan/user_library.h"

namespace digestwin::testing {
namespace {

void importPlant(const Driver& driver, const Scratch& scratch) {
    driver.openLog(scratch.write("plant.csv", GompertzPlant(3, 150, 0.005).csv()));
    driver.click("Import");
}

}  // namespace

class PlanPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlanIsFoundEditedAndExported() {
        const Scratch scratch;
        Driver driver;
        importPlant(driver, scratch);
        driver.press(Qt::Key_5);
        driver.click("Start planning");
        driver.waitForText("Plan verdict", "The expected gas");
        auto& days = driver.find<QTableView>("Planned days");
        QCOMPARE(days.model()->rowCount(), 14);

        const auto expected = [&] { return days.model()->index(6, 2).data().toDouble(); };
        const double before = expected();
        driver.setCell(days, 4, 4, "200,5");
        driver.waitForText("Plan notes", "breaks the most daily amount of 'Feed 1 (t/d)'");
        QVERIFY(expected() > 1.2 * before);
        driver.click("Export the plan…");
        driver.answerFileDialog(scratch.path("plan.csv"));
        QCOMPARE(readInputFile(scratch.path("plan.csv")).table.column("Feed 1 (t/d)").values[4],
                 200.5);

        driver.setCell(days, 8, 1, "much");
        driver.waitForText("Plan error", "The demand");
        driver.click("Open a demand…");
        driver.answerFileDialog(
            scratch.write("demand.csv", "Day,Demand\n1,9e4\n2,9e4\n3,9e4\n4,9e4\n"));
        driver.waitForText("Plan verdict", "short on 4 of 4 days");
        VERIFY_CONTAINS(driver.textOf("Plan verdict"), "What binds: the most daily amount");
        driver.openTab("Plan tables", "Limits");
        driver.setCell(driver.find<QTableView>("Feed limits"), 0, 4, "15");
        driver.waitForText("Plan verdict", "the stock of 'Feed 1 (t/d)'");
        QVERIFY(driver.textOf("Plan error").isEmpty());
    }

    void theStudyShowsThePapersComparison() {
        const Scratch scratch;
        const Driver driver;
        importPlant(driver, scratch);
        driver.click("Show Train");
        driver.click("The feed plan is known");
        driver.click("Co-digestion study");
        driver.type("ensemble_folds", "3");
        driver.click("Train");
        Driver::waitUntil([&] { return driver.find("Train").isEnabled(); });
        driver.openTab("Results", "Gompertz");
        const auto seriesOf = [&](const char* id) {
            return driver.find<FigurePanel>(id).figure().series.size();
        };
        QCOMPARE(seriesOf("shares"), 3U + 1);
        driver.openTab("Co-digestion", "Comparison");
        QCOMPARE(seriesOf("comparison"), 3U + 1);
        driver.openTab("Co-digestion", "Parity");
        QCOMPARE(seriesOf("parity-gompertz-hybrid"), 2U);
    }

    void aBatchTestJoinsTheLibraryAndIsEdited() {
        const Scratch scratch;
        const Driver driver;
        driver.click("Show Feed plan");
        driver.openTab("Feed tabs", "Batch tests");
        driver.click("Open the methane…");
        driver.answerFileDialog(scratch.write(
            "methane.csv", "Day,1,2\n0,0,0\n1,10,40\n2,15,130\n4,20,260\n8,25,320\n16,30,330\n"));
        driver.click("Open the bottles…");
        driver.answerFileDialog(
            scratch.write("bottles.csv", "Bottle,Substrate,VS (g)\n1,Blank,0\n2,<b>Whey,1\n"));
        Driver::waitUntil([&] { return driver.find("Add to the library").isVisible(); });
        driver.click("Add to the library");
        VERIFY_NEAR(userLibrary().back().facts[Feedstock::Yield].value, 300.0, 5.0);

        driver.openTab("Feed tabs", "Feedstocks");
        auto& names = driver.find<QListWidget>("Feedstock names");
        Driver::clickRow(names, names.count() - 1);
        auto& values = driver.find<QTableView>("Feedstock values");
        VERIFY_CONTAINS(Driver::rowText(values, Feedstock::Yield), "Batch test methane.csv");
        driver.setCell(values, Feedstock::TotalSolids, 1, "6,5");
        QCOMPARE(userLibrary().back().facts[Feedstock::TotalSolids].value, 6.5);
        VERIFY_NEAR(driver.find<FigurePanel>("feedstock-cumulative").figure().series[0].y.back(),
                    0.065 * 0.85 * 300, 0.3);
        driver.setCell(values, Feedstock::TotalSolids, 1, "650");
        VERIFY_CONTAINS(driver.textOf("Library error"), "from 1 to 100");
        driver.click("Remove feedstock");
        driver.answer("Remove");
        QCOMPARE(userLibrary(), builtInFeedstocks());
    }
};

DIGESTWIN_TEST(PlanPageTest)

}  // namespace digestwin::testing

#include "plan_page_test.moc"
