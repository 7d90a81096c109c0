// Times the real window at 1366 x 768, for run.py: bench-window LARGE_LOG PLANT_LOG MANY_FEEDS
#include <algorithm>
#include <iostream>

#include <QApplication>
#include <QElapsedTimer>
#include <QJsonObject>
#include <QSlider>
#include <QTableView>
#include <QTimer>

#include "../ui/driver.h"
#include "studies/manifest.h"
#include "ui/figures/figure_panel.h"
#include "ui/report/report_page.h"
#include "ui/theme.h"
#include "ui/twin/twin_page.h"

namespace digestwin::testing {
namespace {

double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// From a mouse move on a slider until the new run has been painted.
QJsonObject timeDrag(Driver& driver, const QString& preset, const QString& days,
                     const QString& slider = "mu_max2 slider") {
    driver.choose("Preset", preset);
    driver.type("days", days);
    QTest::qWait(100);  // Another model's sliders must be laid out.
    const LiveRun& live = driver.find<TwinPage>("Twin page").liveRun();
    std::vector<double> frames;
    Drag drag(driver.find<QSlider>(slider));
    for (int step = 0; step < 200; ++step) {
        QTest::qWait(2);
        QElapsedTimer timer;
        timer.start();
        drag.moveBy(step % 20 < 10 ? 1 : -1);
        while (!live.upToDate()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        // The plots' queued replots, and then the paint that they ask for.
        for (int pass = 0; pass < 3; ++pass) QApplication::processEvents();
        frames.push_back(millisecondsOf(timer));
    }
    std::ranges::sort(frames);
    return {{"median_ms", frames[frames.size() / 2]}, {"p95_ms", frames[frames.size() * 95 / 100]}};
}

/// The longest that the GUI thread is kept from its events during `action`.
double longestStallMs(const std::function<void()>& action) {
    double longest = 0;
    QElapsedTimer sinceTick;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout, [&] {
        longest = std::max(longest, millisecondsOf(sinceTick));
        sinceTick.start();
    });
    sinceTick.start();
    ticker.start(1);
    action();
    QTest::qWait(100);
    return longest;
}

void timeForecast(Driver& driver, const std::string& log, QJsonObject& json) {
    const auto idle = [&] { Driver::waitUntil([&] { return driver.find("Train").isEnabled(); }); };
    driver.openLog(log);
    driver.click("Import");
    driver.click("Show Train");
    driver.type("horizon", "7");
    driver.click("The feed plan is known");
    QElapsedTimer timer;
    json["forecast_stall_ms"] = longestStallMs([&] {
        timer.start();
        driver.click("Train");
        idle();
        json["forecast_ms"] = millisecondsOf(timer);
        for (const char* tab :
             {"Leaderboard", "Folds", "Explanation", "Physics", "Networks", "Days ahead"}) {
            driver.openTab("Results", tab);
            QTest::qWait(100);
        }
    });
    const auto forecast = [&] {
        return driver.find<FigurePanel>("outlook").figure().series.back().y;
    };
    const std::vector<double> before = forecast();
    timer.start();
    driver.setCell(driver.find<QTableView>("Feed plan"), 0, 1, "99");
    while (forecast() == before) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    json["plan_ms"] = millisecondsOf(timer);

    driver.type("horizon", "30");
    driver.click("Train");
    QTest::qWait(1000);
    timer.start();
    driver.click("Cancel", &driver.find("Train page"));
    idle();
    json["cancel_forecast_ms"] = millisecondsOf(timer);
}

void timePlan(Driver& driver, const std::string& log, QJsonObject& json) {
    driver.openLog(log);
    driver.click("Import");
    driver.click("Show Feed plan");
    auto& days = driver.find<QTableView>("Planned days");
    const auto time = [&](const std::function<void()>& action) {
        const auto expected = [&] { return days.model()->index(9, 2).data(); };
        const QVariant before = expected();
        QElapsedTimer timer;
        timer.start();
        action();
        while (expected() == before) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return millisecondsOf(timer);
    };
    json["first_plan_ms"] = time([&] { driver.click("Start planning"); });
    json["replan_ms"] = time([&] { driver.setCell(days, 9, 1, "99999"); });
    json["amount_ms"] = time([&] { driver.setCell(days, 7, 4, "200"); });
}

void timeReport(Driver& driver, QJsonObject& json) {
    QElapsedTimer timer;
    json["report_stall_ms"] = longestStallMs([&] {
        timer.start();
        driver.click("Show Report");
        Driver::waitUntil([&] { return driver.find<ReportPage>("Report page").upToDate(); });
        json["report_ms"] = millisecondsOf(timer);
    });
    driver.click("Show Twin");
    QTest::qWait(100);
    timer.start();
    driver.click("Export figure", &driver.find("Plot 2"));
    driver.find("Export preview").grab();
    json["export_ms"] = millisecondsOf(timer);
    driver.click("Close", &driver.find("Export dialog"));
}

QJsonObject measure(const QElapsedTimer& sinceMain, const QStringList& logs) {
    applyTheme(Theme::light());
    Driver driver;
    QApplication::processEvents();
    QJsonObject json{{"first_plots_ms", millisecondsOf(sinceMain)}};
    json["drag_well_loaded"] = timeDrag(driver, "well-loaded", "3650");
    json["drag_swine_farm"] = timeDrag(driver, "swine-farm", "3650");
    json["drag_buffered"] = timeDrag(driver, "buffered", "730");
    json["drag_adm1"] = timeDrag(driver, "adm1-bsm2", "365", "k_m_ac slider");
    json["drag_adm1_random"] = timeDrag(driver, "adm1-thermophilic", "365", "k_m_ac slider");
    json["drag_century"] = timeDrag(driver, "swine-farm", "36500");

    const auto idle = [&] { Driver::waitUntil([&] { return driver.find("Train").isEnabled(); }); };
    json["train_stall_ms"] = longestStallMs([&] {
        driver.click("Show Train");
        QTest::qWait(50);
        driver.click("Train");
        idle();
    });
    driver.choose("Recipe", "lag");
    driver.click("Train");
    QTest::qWait(3000);
    QElapsedTimer timer;
    timer.start();
    driver.click("Cancel", &driver.find("Train page"));
    idle();
    json["cancel_ms"] = millisecondsOf(timer);
    timeForecast(driver, logs.at(1).toStdString(), json);
    timePlan(driver, logs.at(2).toStdString(), json);
    timeReport(driver, json);
    driver.click("Show Data");
    json["import_stall_ms"] = longestStallMs([&] {
        timer.start();
        driver.window().open(logs.at(0).toStdString());
        driver.waitForDraft();
        json["import_ms"] = millisecondsOf(timer);
        driver.click("Import");
    });
    return json;
}

}  // namespace
}  // namespace digestwin::testing

int main(int argc, char** argv) {
    QElapsedTimer sinceMain;
    sinceMain.start();
    const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    const QApplication application(argc, argv);
    std::cout << digestwin::toText(
        digestwin::testing::measure(sinceMain, QApplication::arguments().sliced(1)));
}
