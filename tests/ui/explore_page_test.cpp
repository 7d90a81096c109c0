#include "ui/explore/explore_page.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>

#include "driver.h"
#include "process/scenario_file.h"
#include "ui/figures/figure_panel.h"

namespace digestwin::testing {
namespace {

FindingsPage& openStudy(Driver& driver, const QString& tab) {
    driver.click("Show Explore");
    driver.openTab("Explore", tab);
    return *driver.find<ExplorePage>("Explore").currentWidget()->findChild<FindingsPage*>();
}

Findings runStudy(const Driver& driver, FindingsPage& page, const QString& button) {
    const SharedFindings before = page.view().findings();
    driver.click(button, &page);
    Driver::waitUntil([&] { return page.view().findings() != before; });
    QApplication::processEvents();
    return *page.view().findings();
}

}  // namespace

class ExplorePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClickInTheDiagramLoadsThatPointAsOneStep() {
        Driver driver;
        const Scenario before = driver.scenario();
        FindingsPage& page = openStudy(driver, "Operating diagram");
        driver.type("Lowest retention time", "20");
        driver.click("Draw", &page);
        VERIFY_CONTAINS(driver.textOf("Diagram message"), "highest retention time");
        driver.type("Highest retention time", "40,0");
        QCOMPARE(runStudy(driver, page, "Draw").facts["outcome"].toString(), "Working");

        auto& panel = driver.find<FigurePanel>("diagram");
        QTest::qWait(20);
        QTest::mouseClick(panel.childAt(panel.rect().center()), Qt::LeftButton);
        QVERIFY(!page.isVisible());
        VERIFY_NEAR(135 / driver.scenario().parameters["Q_in"], 30.0, 3.0);
        VERIFY_NEAR(driver.scenario().parameters["S1_in"] / 15'000, 1.5, 0.9);
        QVERIFY(driver.scenario().parameters["S1_in"] != 15'000);
        driver.press(Qt::Key_Z);
        QVERIFY(driver.scenario() == before);
    }

    void anEnsembleIsSetUpRunAndOpenedAgain() {
        Driver driver;
        FindingsPage& page = openStudy(driver, "Ensemble");
        driver.click("Remove parameter 4", &page);
        driver.choose("Parameter 3", "Q_in");
        QCOMPARE(driver.find<QLineEdit>("Highest 3").text(), "16.2");
        driver.type("Highest 3", "9");
        driver.click("Run the members", &page);
        VERIFY_CONTAINS(driver.textOf("Ensemble message"), "must be below");
        driver.type("Highest 3", "30");
        driver.choose("Another output", "Methanogens X2, tank 1");
        const Findings findings = runStudy(driver, page, "Run the members");
        QCOMPARE(findings.manifest["options"]["vary"][2].toString(), "Q_in=10.8:30");
        QVERIFY(findings.table.find("X2_tank1_g_L_p50") != nullptr);
        QVERIFY(findings.facts["reach_critical_percent"].toDouble() > 10);
        QVERIFY(driver.find("fan-CH4_Prod_L_d").isVisible());

        const Project project = driver.window().document().project();
        driver.window().document().replace(project, true);
        driver.openTab("Explore", "Sweep");
        driver.click("Show Runs");
        Driver::clickRow(driver.find<QTableView>("Runs"), 0);
        driver.click("Open run");
        Driver::waitUntil([&] { return page.view().isVisible(); });
        QCOMPARE(page.view().findings()->table.days.size(), 730U);
    }

    void sensitivitiesAndSweepsFollowTheModel() {
        Driver driver;
        FindingsPage& ranking = openStudy(driver, "Sensitivity");
        Scenario buffered = presetNamed("buffered");
        buffered.parameters.set("days", 10);
        buffered.steadyStart = false;
        driver.window().document().load(buffered);
        QCOMPARE(runStudy(driver, ranking, "Rank").figure("sobol-pH").categories.size(), 4U);

        FindingsPage& sweep = openStudy(driver, "Sweep");
        QCOMPARE(runStudy(driver, sweep, "Sweep").figure("sweep-pH").series.size(), 1U);
        driver.click("Add a parameter", &sweep);
        QVERIFY(!driver.find<QPushButton>("Add a parameter", &sweep).isEnabled());
        VERIFY_CONTAINS(driver.find<QLabel>("Stale result", &sweep).text(), "have changed");
        QCOMPARE(
            runStudy(driver, sweep, "Sweep").figure("sweep-pH").heatMap.value_or(HeatMap()).rows,
            25);
    }

    void aLongEnsembleIsCancelled() {
        Driver driver;
        driver.window().document().load(presetNamed("adm1-bsm2"));
        FindingsPage& page = openStudy(driver, "Sensitivity");
        driver.click("Rank", &page);
        QVERIFY(page.running());
        driver.click("Cancel", &page);
        Driver::waitUntil([&] { return !page.running(); });
        QCOMPARE(driver.textOf("Sensitivity message"), "Cancelled.");
        QVERIFY(driver.window().document().project().runs.empty());
    }
};

DIGESTWIN_TEST(ExplorePageTest)

}  // namespace digestwin::testing

#include "explore_page_test.moc"
