#include <QLineEdit>
#include <QTableView>

#include "core/files.h"
#include "driver.h"
#include "support/acid_plant.h"
#include "ui/figures/figure_panel.h"

namespace digestwin::testing {

class SensorPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSensorIsTrainedInspectedUsedAndReopened() {
        const Scratch scratch;
        Driver driver;
        driver.openLog(scratch.write("plant.csv", AcidPlant{.days = 70, .reactors = 2}.csv()));
        driver.click("Import");
        driver.press(Qt::Key_6);
        driver.click("Train a sensor");
        driver.waitForText("Decision", "% better");

        driver.openTab("Results", "Leaderboard");
        driver.choose("leaderboard-time choice", "Shuffled");
        VERIFY_CONTAINS(driver.textOf("leaderboard-time finding"), "optimistic");
        driver.openTab("Results", "Explanation");
        QCOMPARE(driver.find<FigurePanel>("shap").figure().categories.front(), "pH");
        for (const char* tab : {"Protocols", "Errors", "Alarms", "Data"})
            driver.openTab("Results", tab);
        QVERIFY(driver.find<FigurePanel>("mutual-information").figure().heatMap);

        driver.openTab("Results", "Use");
        driver.waitForText("Answer", "on 2021-03-11");
        driver.choose("Reactor", "R2");
        driver.type("pH", "6,8");
        driver.click("Estimate");
        driver.waitForText("Answer", "R2 on 2021-03-12");
        VERIFY_CONTAINS(driver.textOf("Answer"), "Critical");
        VERIFY_CONTAINS(driver.textOf("Doubts"), "Outside the training range");
        VERIFY_CONTAINS(Driver::rowText(driver.find<QTableView>("readout-warnings table"), 0),
                        "VFA/ALK");
        driver.type("pH", "sour");
        driver.waitForText("Readings error", "sour");
        driver.click("Add new rows…");
        driver.answerFileDialog(
            scratch.write("newer.csv", AcidPlant{.days = 75, .reactors = 2}.csv()));
        driver.waitForText("Answer", "on 2021-03-16");
        QCOMPARE(driver.find<QTableView>("readout table").model()->rowCount(), 10);

        driver.choose("Model", "linear");
        VERIFY_CONTAINS(driver.textOf("Stale result"), "have changed");
        driver.click("Train");
        driver.waitForText("Decision", "linear, as asked");
        driver.press(Qt::Key_4);
        Driver::clickRow(driver.find<QTableView>("Runs"), 0);
        driver.click("Open run");
        driver.waitForText("Decision", "which beat");
        QVERIFY(driver.find("Soft sensor page").isVisible());
    }

    void anEmptyProjectTakesTheExampleAndCanBeCancelled() {
        Driver driver;
        driver.press(Qt::Key_6);
        driver.click("Full study");
        driver.click("Train a sensor");
        VERIFY_CONTAINS(driver.textOf("About the log"), "synthetic");
        driver.click("Cancel");
        driver.waitForText("Sensor message", "Cancelled");
        QVERIFY(driver.window().document().project().runs.empty());
    }
};

DIGESTWIN_TEST(SensorPageTest)

}  // namespace digestwin::testing

#include "sensor_page_test.moc"
