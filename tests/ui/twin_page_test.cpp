#include <algorithm>

#include <QApplication>
#include <QImage>
#include <QLineEdit>
#include <QSlider>
#include <QTabWidget>
#include <QTableView>

#include "driver.h"
#include "studies/input_file.h"
#include "support/support.h"
#include "ui/figures/figure_panel.h"
#include "ui/twin/transport.h"

namespace digestwin::testing {
namespace {

const std::vector<double>& firstCurve(const Driver& driver, int plot) {
    return driver.find<FigurePanel>(QString("Plot %1").arg(plot)).figure().series.at(0).y;
}

Transport& transportOf(Driver& driver) {
    return *driver.window().findChild<Transport*>();
}

/// The part of a panel that draws the plot.
QWidget& canvasOf(const FigurePanel& panel) {
    return *panel.findChild<FigureView*>()->findChild<QWidget*>();
}

}  // namespace

class TwinPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensOnAHealthyTwinThatFitsTheScreen() {
        Driver driver;
        QCOMPARE(driver.find("Tanks").accessibleDescription(),
                 "Tank 1 Stable, Tank 2 Stable, Tank 3 Stable");
        QCOMPARE(firstCurve(driver, 1).size(), 730U);
        VERIFY_CONTAINS(driver.textOf("Twin status"), "Synthetic data");
        for (const char* page : {"Show Data", "Show Train", "Show Runs"}) driver.click(page);
        const QSize least = driver.window().minimumSizeHint();
        QVERIFY(least.width() <= 1366 && least.height() <= 700);
    }

    void plotsFollowADragWhichIsOneStepOfUndo() {
        Driver driver;
        const std::vector<double> before = firstCurve(driver, 5);
        const auto axisOf = [&] {
            return canvasOf(driver.find<FigurePanel>("Plot 5"))
                .grab(QRect(0, 0, 40, 100))
                .toImage();
        };
        QTest::qWait(20);
        const QImage axis = axisOf();
        {
            Drag drag(driver.find<QSlider>("K_s2 slider"));
            double previous = before.back();
            for (int step = 0; step < 4; ++step) {
                drag.moveBy(5);
                QCOMPARE(driver.run()->scenario.parameters["K_s2"],
                         driver.scenario().parameters["K_s2"]);
                QVERIFY(firstCurve(driver, 5).back() > 1.1 * previous);
                previous = firstCurve(driver, 5).back();
            }
            QTest::qWait(20);
            QCOMPARE(axisOf(), axis);
        }
        QTRY_VERIFY(axisOf() != axis);
        QVERIFY(driver.scenario().schedule.events().empty());
        const double dragged = driver.scenario().parameters["K_s2"];

        driver.press(Qt::Key_Z);
        QCOMPARE(driver.run()->scenario.parameters["K_s2"], 9.28);
        QCOMPARE(firstCurve(driver, 5), before);
        QCOMPARE(driver.find<QLineEdit>("K_s2").text(), "9.28");
        driver.click("Redo");
        QCOMPARE(driver.scenario().parameters["K_s2"], dragged);
        driver.click("Reset K_s2");
        QCOMPARE(driver.scenario().parameters["K_s2"], 9.28);
    }

    void fieldsTakeEitherDecimalMarkAndNameABadValue() {
        Driver driver;
        driver.type("mu_max1", "1,5");
        QCOMPARE(driver.scenario().parameters["mu_max1"], 1.5);
        const Scenario before = driver.scenario();
        driver.type("mu_max1", "99");
        VERIFY_CONTAINS(driver.textOf("mu_max1 message"), "mu_max1 cannot be 99");
        QCOMPARE(driver.find<QLineEdit>("mu_max1").text(), "1.5");
        driver.click("Thresholds group");
        driver.type("vfa_alk_warning", "0.9");
        VERIFY_CONTAINS(driver.textOf("vfa_alk_warning message"), "above vfa_alk_critical");
        QVERIFY(driver.scenario() == before);

        QTest::keyClick(&driver.find("tanks slider"), Qt::Key_Right);
        QCOMPARE(driver.run()->run.ledgers.size(), 4U);
    }

    void aChangeWhilePlayingIsADatedEvent() {
        Driver driver;
        const std::vector<double> before = firstCurve(driver, 1);
        driver.click("Play");
        Driver::waitUntil([&] { return transportOf(driver).day() > 3; });
        driver.click("Start states group");
        QVERIFY(!driver.find("tanks slider").isEnabled() && !driver.find("X1_start").isEnabled());
        const int day = transportOf(driver).day();
        {
            Drag drag(driver.find<QSlider>("S1_in slider"));
            drag.moveBy(6);
            Driver::waitUntil([&] { return transportOf(driver).day() > day + 2; });
            drag.moveBy(6);
        }
        driver.click("Play");
        QVERIFY(!transportOf(driver).playing() && driver.find("tanks slider").isEnabled());

        const std::vector<Event> events = driver.run()->scenario.schedule.events();
        QCOMPARE(events.size(), 1U);
        QCOMPARE(events.front().day, 1.0 * day);
        QCOMPARE(driver.scenario().parameters["S1_in"], 15000.0);
        const std::vector<double>& after = firstCurve(driver, 1);
        QCOMPARE(std::ranges::mismatch(before, after).in1 - before.begin(), day);
        const Figure& figure = driver.find<FigurePanel>("Plot 1").figure();
        QCOMPARE(figure.guides.at(0).value, static_cast<double>(day));

        // Scrubbed to before the event, the slider shows the value that was in force then.
        QCOMPARE(driver.find<QLineEdit>("S1_in").text().toDouble(), events.front().value);
        QTest::keyClick(&driver.find("Day"), Qt::Key_Home);
        QCOMPARE(driver.find<QLineEdit>("S1_in").text(), "15000");

        driver.find<QTabWidget>("Tables of the run").setCurrentIndex(1);
        Driver::clickRow(driver.find<QTableView>("Schedule"), 0);
        driver.click("Remove event");
        QVERIFY(driver.run()->scenario.schedule.events().empty());
    }

    void playingStopsAtTheEnd() {
        Driver driver;
        driver.type("days", "60");
        QCOMPARE(driver.run()->run.days, 60);
        driver.choose("Speed", "365");
        bool restarted = false;
        const QObject watcher;
        connect(&transportOf(driver), &Transport::changed, &watcher,
                [&] { restarted |= transportOf(driver).day() == 1; });
        driver.press(Qt::Key_Space);
        Driver::waitUntil([&] { return restarted && !transportOf(driver).playing(); });
        QCOMPARE(transportOf(driver).day(), 60);
        QTest::mouseClick(&driver.find("Day"), Qt::LeftButton);
        VERIFY_NEAR(static_cast<double>(transportOf(driver).day()), 30.5, 1);
    }

    void aWarningRowLeadsToItsDay() {
        Driver driver;
        driver.choose("Preset", "washout");
        QCOMPARE(driver.run()->scenario.name, "washout");
        auto& warnings = driver.find<QTableView>("Twin warnings");
        VERIFY_CONTAINS(Driver::rowText(warnings, 0), "Warning | Tank 1 | Yield falling");
        VERIFY_CONTAINS(Driver::rowText(warnings, 2),
                        "Critical | Tank 1 | Washout of acidogens | 65 |");
        Driver::clickRow(warnings, 2);
        QCOMPARE(transportOf(driver).day(), 65);
        VERIFY_CONTAINS(driver.find("Tanks").accessibleDescription(), "Tank 1 Washout");
        driver.click("Show Stable periods");
        VERIFY_CONTAINS(Driver::rowText(warnings, 0), "Stable | Tank 1 | VFA/ALK");
    }

    void aPinnedRunIsComparedWith() {
        Driver driver;
        const std::vector<double> pinned = firstCurve(driver, 1);
        driver.click("Pin run");
        driver.type("S1_in", "18000");
        const double now = driver.run()->run[Run::kMethane].series.front().back();
        QCOMPARE(driver.find<FigurePanel>("Plot 1").figure().series.at(1).y, pinned);
        VERIFY_CONTAINS(driver.textOf("Twin status"), "% against the pinned run");
        driver.click("Difference");
        QCOMPARE(firstCurve(driver, 1).back(), now - pinned.back());
        driver.click("Pin run");
        QCOMPARE(firstCurve(driver, 1).back(), now);
    }

    void plotsShareTheirZoomAndCursor() {
        Driver driver;
        QTest::qWait(20);
        QWidget& canvas = canvasOf(driver.find<FigurePanel>("Plot 1"));
        const auto& other = driver.find<FigurePanel>("Plot 6");
        const QPointF at = canvas.rect().center();
        QWheelEvent wheel(at, canvas.mapToGlobal(at), {}, {0, 600}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&canvas, &wheel);
        const Span zoom = other.zoom().value_or(Span{0, 730});
        QVERIFY(zoom.to - zoom.from < 400);

        QMouseEvent move(QEvent::MouseMove, at, canvas.mapToGlobal(at), Qt::NoButton, {}, {});
        QApplication::sendEvent(&canvas, &move);
        const QString readout = driver.find("readout", &other).accessibleName();
        const int day = readout.section(' ', 0, 0).toInt();
        QVERIFY(day > zoom.from && day < zoom.to);
        VERIFY_NEAR(readout.section(' ', -1).toDouble(), driver.run()->run["X2"].series[2][day - 1],
                    0.001);

        driver.click("Show all", &other);
        QVERIFY(!driver.find<FigurePanel>("Plot 1").zoom());
        driver.choose("Quantity of plot 6", "Alkalinity");
        QCOMPARE(other.figure().id, "Z");
    }

    void scenariosFeedsAndRunsGoToFilesAndBack() {
        const Scratch scratch;
        Driver driver;
        driver.type("K_I", "100");
        const Scenario saved = driver.scenario();
        driver.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        driver.answerFileDialog(scratch.path("mine"));

        driver.choose("Feed", "From a file");
        driver.answerFileDialog(fixture("three-tank/ordinary-feed.csv"));
        QTRY_COMPARE(driver.run()->run.days, 400);
        QVERIFY(!driver.find("Q_in slider").isEnabled());
        driver.press(Qt::Key_E);
        driver.answerFileDialog(scratch.path("run.h5"));
        QTRY_VERIFY(driver.textOf("Twin status").startsWith("Saved"));
        QVERIFY(readInputFile(scratch.path("run.h5")).table == driver.run()->run.table());

        driver.press(Qt::Key_L);
        driver.answerFileDialog(scratch.write("bad.toml", "[parameters]\nK_X = 1\n"));
        QTRY_VERIFY(
            driver.textOf("Scenario message").contains("line 2: There is no parameter 'K_X'"));
        QCOMPARE(driver.scenario().days(), 400);
        driver.press(Qt::Key_L);
        driver.answerFileDialog(scratch.path("mine.toml"));
        QTRY_VERIFY(driver.scenario() == saved);
    }
};

DIGESTWIN_TEST(TwinPageTest)

}  // namespace digestwin::testing

#include "twin_page_test.moc"
