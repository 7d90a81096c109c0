#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include "core/files.h"
#include "driver.h"
#include "support/plant_logs.h"

namespace digestwin::testing {
namespace {

/// The other tabs have labels of the same names.
QString textOf(const Driver& driver, const QString& label) {
    const auto& shown = driver.find<QLabel>(label, &driver.find("Plant page"));
    return shown.isVisible() ? shown.text() : QString();
}

void waitForText(const Driver& driver, const QString& label, const QString& part) {
    if (!QTest::qWaitFor([&] { return textOf(driver, label).contains(part); }, 60'000))
        throw std::runtime_error(
            (part + " never came. " + textOf(driver, "Plant message")).toStdString());
}

void openPlant(Driver& driver, const std::string& path) {
    driver.openLog(path);
    driver.click("Import");
    driver.click("Show Explore");
}

}  // namespace

class PlantPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fourClicksLeadFromALogToMoreLoad() {
        const Scratch scratch;
        Driver driver;
        const Scenario before = driver.scenario();
        const auto logOfDays = [](int days) {
            return noisyLogOf(
                livelyPlant("well-loaded", {"mu_max2=0.55", fmt::format("days={}", days)}));
        };
        const std::string path = scratch.write("plant.csv", logOfDays(300));
        openPlant(driver, path);
        driver.click("Replay the log");
        waitForText(driver, "Result title", "Replay of plant.csv");
        driver.click("Next step");
        waitForText(driver, "Result title", "Calibration on plant.csv");
        QCOMPARE(driver.scenario(), before);

        driver.click("Next step");
        const Scenario applied = driver.scenario();
        VERIFY_NEAR(applied.parameters["mu_max2"], 0.55, 0.05);
        QVERIFY(textOf(driver, "Stale result").isEmpty());
        driver.press(Qt::Key_Z);
        QCOMPARE(driver.scenario(), before);
        driver.click("Show Explore");
        QCOMPARE(driver.find<QPushButton>("Next step").text(), "Apply to the twin");
        driver.click("Next step");
        QCOMPARE(driver.scenario(), applied);

        driver.click("Next step");
        waitForText(driver, "Decision", "after 2021-10-27");
        VERIFY_CONTAINS(textOf(driver, "Decision"), "With load=+30%");

        driver.click("Follow the file");
        const Project& project = driver.window().document().project();
        for (const auto& [days, last] :
             {std::pair(302, "after 2021-10-29"), {303, "after 2021-10-30"}}) {
            writeFile(path, logOfDays(days));
            waitForText(driver, "Decision", last);
        }
        QCOMPARE(project.logs.size(), 1U);
        QCOMPARE(project.runs.size(), 4U);
    }

    void whatTheLogLeavesOpenIsAskedOnce() {
        const Scratch scratch;
        Driver driver;
        openPlant(driver, scratch.write("plant.csv", twoFeedLog(200, [](int day, auto& cells) {
                                            if (day == 120) cells[0] = "3000";
                                        })));
        driver.type("Volume", "1000");
        driver.click("Replay the log");
        waitForText(driver, "Plant message", "methane fraction");
        driver.type("Methane fraction", "0,6");
        driver.click("Replay the log");
        waitForText(driver, "Plant message", "Far above its usual high");
        driver.choose("Flagged inputs", "Drop and bridge");
        driver.click("Replay the log");
        waitForText(driver, "Result title", "Replay of");

        driver.choose("Step", "2. Calibrate");
        driver.click("Fit what the data can identify");
        auto& fitted = driver.find<QTableView>("Fitted parameters");
        driver.setCell(fitted, 1, 1, "no");
        driver.click("Run", &driver.find("Plant page"));
        waitForText(driver, "Decision", "determine 1 of the 1 fitted");
        driver.click("Next step");
        QCOMPARE(driver.scenario().parameters["volume"], 1000.0);
        QCOMPARE(driver.scenario().methaneFraction, 0.6);
        driver.click("Next step");
        waitForText(driver, "Decision", "No VFA is measured");
    }
};

DIGESTWIN_TEST(PlantPageTest)

}  // namespace digestwin::testing

#include "plant_page_test.moc"
