#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QSettings>
#include <QSlider>

#include "core/files.h"
#include "driver.h"
#include "process/kinetics.h"
#include "studies/scenario_io.h"
#include "studies/teaching/equations.h"
#include "ui/figures/figure_panel.h"
#include "ui/lessons/lesson_player.h"
#include "ui/type_scale.h"
#include "ui/typeset/formula.h"

namespace digestwin::testing {
namespace {

SharedScene sceneShown(const Driver& driver) {
    const auto& player = driver.find<LessonPlayer>("Lesson player");
    Driver::waitUntil([&] { return player.isVisible() && player.result() != nullptr; });
    return player.result();
}

void startLesson(const Driver& driver, const QString& title) {
    driver.click("Show Lessons");
    driver.click("Start " + title);
    driver.waitForText("Lesson place", title);
}

/// As the step tells a student to.
void doTask(const Driver& driver, const LessonStep& step) {
    const QWidget& player = driver.find("Lesson player");
    for (const Parameter& parameter : step.sliders) {
        const std::string& key = parameter.key;
        if (step.goal[key] == step.start[key]) continue;
        if (parameter.words.empty()) {
            driver.type(toQString(key), QString::number(step.goal[key]), &player);
        } else {
            QTest::keyClicks(&driver.find<QComboBox>(toQString(key), &player),
                             toQString(parameter.format(step.goal[key])).left(1));
        }
    }
}

/// The names of what Tab reaches, from the focus round to it again.
QStringList tabStops(Driver& driver) {
    QStringList names;
    const QWidget* first = QApplication::focusWidget();
    do {
        driver.press(Qt::Key_Tab, Qt::NoModifier);
        names << QAccessible::queryAccessibleInterface(QApplication::focusWidget())
                     ->text(QAccessible::Name);
    } while (QApplication::focusWidget() != first && names.size() < 200);
    return names;
}

}  // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyLessonDoesWhatItClaims_data() {
        QTest::addColumn<QString>("path");
        QVERIFY(lessonPaths().size() >= 8);
        for (const std::string& path : lessonPaths())
            QTest::newRow(lessonNameOf(path).c_str()) << toQString(path);
    }

    void everyLessonDoesWhatItClaims() {
        QFETCH(const QString, path);
        const Lesson lesson = loadLesson(path.toStdString());
        Driver driver;
        startLesson(driver, toQString(lesson.title));
        for (const LessonStep& step : lesson.steps) {
            QCOMPARE(driver.textOf("Step title"), toQString(step.title));
            const SharedScene before = sceneShown(driver);
            doTask(driver, step);
            const SharedScene after = sceneShown(driver);
            QVERIFY(before->scene == step.start && after->scene == step.goal);
            QVERIFY(!step.claims.empty() && !step.question.empty() && step.start != step.goal);
            for (const ClaimCheck& check : checkStep(step, *before, *after))
                QVERIFY2(check.holds, check.sentence.c_str());
            for (const std::string& plot : step.plots) {
                const auto& panel = driver.find<FigurePanel>(toQString(plot) + " plot");
                QVERIFY(panel.isVisible() && panel.figure().synthetic);
                QCOMPARE(panel.figure().series.at(0).y.back(),
                         plotOf(*after, plot, step.day).series.at(0).y.back());
            }
            QCOMPARE(driver.textOf("Lesson message") + driver.textOf("Explanation"), "");
            driver.click("Explain");
            QCOMPARE(driver.textOf("Explanation"), toQString(step.explanation));
            driver.click("Next");
        }
        QVERIFY(driver.find("Open a lesson…").isVisible());
        QVERIFY(!driver.window().document().modified());
    }

    void theRateCurvesFollowADragAndTheClock() {
        Driver driver;
        startLesson(driver, "Monod against Haldane");
        const QWidget& player = driver.find("Lesson player");
        const auto point = [&](const char* plot) {
            sceneShown(driver);
            return driver.find<FigurePanel>(plot).figure().markers.at(0);
        };
        const Marker before = point("monod plot");
        {
            Drag drag(driver.find<QSlider>("Q_in slider", &player));
            drag.moveBy(3);
            QVERIFY(point("monod plot").x > before.x && point("monod plot").y > before.y);
        }
        for (int step = 0; step < 3; ++step) driver.click("Next");
        driver.click("Do it for me");
        QVERIFY(point("haldane plot").x > 400);
        QTest::keyClick(&driver.find("Day", &player), Qt::Key_Home);
        QVERIFY(point("haldane plot").x < 10);
    }

    void theKeyboardPlaysALessonAndTheProjectIsSafe() {
        Driver driver;
        driver.type("K_I", "99");
        const Scenario own = driver.scenario();
        startLesson(driver, "Washout");
        sceneShown(driver);
        const QStringList stops = tabStops(driver);
        QVERIFY2(!stops.contains(""), qPrintable(stops.join('|')));
        VERIFY_CONTAINS(stops.join('|'), "Q_in slider|Q_in|Do it for me|Explain|All lessons|Next");

        driver.press(Qt::Key_PageDown, Qt::NoModifier);
        QCOMPARE(sceneShown(driver)->scene["Q_in"], 54);
        driver.press(Qt::Key_PageDown, Qt::NoModifier);
        VERIFY_CONTAINS(driver.textOf("Explanation"), "1.6 times");
        driver.press(Qt::Key_PageDown, Qt::NoModifier);
        QCOMPARE(driver.textOf("Step title"), "The edge");
        driver.press(Qt::Key_PageUp, Qt::NoModifier);
        QCOMPARE(sceneShown(driver)->scene["Q_in"], 27);
        QVERIFY(driver.scenario() == own);

        driver.click("Open in Twin");
        QCOMPARE(driver.run()->scenario.name, "Washout");
        driver.press(Qt::Key_Z);
        QVERIFY(driver.scenario() == own);
    }

    void aLecturerCopiesEditsAndOpensALesson() {
        const Scratch scratch;
        const std::string path = scratch.path("mine.toml");
        Driver driver;
        startLesson(driver, "Washout");
        driver.click("Save a copy…");
        driver.answerFileDialog(path);
        const QString copy = toQString(readFile(path));
        const auto edit = [&](const char* from, const char* to) {
            writeFile(path, QString(copy).replace(from, to).toStdString());
        };
        edit("\"Washout\"", "\"<b>Mine</b>\"");
        driver.click("All lessons");
        driver.click("Open a lesson…");
        driver.answerFileDialog(path);
        driver.waitForText("Lesson place", "<b>Mine</b>");
        QCOMPARE(driver.find<QLabel>("Lesson place").textFormat(), Qt::PlainText);

        edit("Q_in = 54", "Q_in = 99999");
        driver.click("Reload");
        driver.waitForText("Lesson message", "line 14: Q_in");
        edit("Q_in = 54", "Q_in = 30");
        driver.window().open(path);
        driver.waitForText("Lesson place", "Washout");
        driver.click("Do it for me");
        driver.waitForText("Lesson message", "claims what does not happen. Line 16");
    }

    void aLecturerSetsAnExercise() {
        const Scratch scratch;
        Driver driver;
        driver.click("Show Lessons");
        driver.click("Set an exercise…");
        driver.choose("fault", "toxin");
        driver.click("Make it…");
        // The second dialog follows the first at once.
        Driver::waitUntil([&] { return driver.window().findChild<QWidget*>("fileNameEdit"); });
        auto& name = driver.find<QLineEdit>("fileNameEdit");
        name.setText(toQString(scratch.path("key.toml")));
        QTest::keyClick(&name, Qt::Key_Return);
        driver.answerFileDialog(scratch.path("log.csv"));
        driver.waitForText("Lessons message", "do not share the folder");
        QCOMPARE(loadScenario(scratch.path("key.toml")).schedule.events().at(0).key, "toxicity");
        QCOMPARE(logOf(readFile(scratch.path("log.csv"))).table.days.size(), 730);
        QCOMPARE(QDir(toQString(scratch.path(""))).entryList(QDir::Files | QDir::Hidden).size(), 2);
        QVERIFY(!driver.window().document().modified());
    }

    void equationsStandBesideTheirSliders() {
        Driver driver;
        driver.click("Equations");
        const QWidget& haldane = driver.find("Growth of the methanogens (Haldane)");
        QCOMPARE(haldane.accessibleDescription(),
                 "μ_2 = T (1 − Toxicity) (μ_max2 S_2) / (K_s2 + S_2 + S_2^2 / K_I)");
        const auto top = [&](const QWidget& widget) { return widget.mapToGlobal(QPoint()).y(); };
        QTRY_VERIFY(top(haldane) > top(driver.find("K_I")) &&
                    top(haldane) < top(driver.find("Season group")));
        driver.click("Equations");
        QVERIFY(driver.window().findChild<QWidget*>("Equation title") == nullptr);

        for (const Model* model : allModels()) {
            for (const Equation& equation : equationsOf(*model))
                QCOMPARE(Formula(toQString(equation.tex), {}).unknown(), QStringList());
        }
    }

    void presentationFitsAProjectorAndComesBack() {
        Driver driver;
        const auto& pages = dynamic_cast<QScrollArea&>(*driver.window().centralWidget());
        const auto sizes = [&] {
            return QList{driver.find("K_I").width(),
                         driver.find("Tanks", &driver.find("Twin page")).height(),
                         driver.find("K_I").fontMetrics().height()};
        };
        const auto fits = [&] {
            QTest::qWait(20);
            return driver.window().size() == QSize(1366, 768) &&
                   pages.horizontalScrollBar()->maximum() + pages.verticalScrollBar()->maximum() ==
                       0;
        };
        const QList usual = sizes();
        const double usualPoints = QApplication::font().pointSizeF();
        driver.press(Qt::Key_F11, Qt::NoModifier);
        QVERIFY(driver.window().isFullScreen());
        QCOMPARE(typeScale(), 1.3);
        driver.window().showNormal();
        driver.window().resize(1366, 768);
        QVERIFY(fits());
        for (int i = 0; i < usual.size(); ++i) QVERIFY(sizes()[i] > 1.2 * usual[i]);
        for (const QWidget* widget : driver.find("Twin page").findChildren<QWidget*>())
            QVERIFY(!widget->isVisible() || widget->font().pointSizeF() > usualPoints);
        for (const bool shown : {false, true}) {
            driver.press(Qt::Key_F9, Qt::NoModifier);
            QCOMPARE(driver.find("K_I").isVisible(), shown);
            QTRY_COMPARE(driver.find("Plot 3").isVisible(), !shown);
        }
        for (const QString page :
             {"Data", "Train", "Runs", "Feed plan", "Soft sensor", "Explore", "Report"}) {
            driver.click("Show " + page);
            QVERIFY2(fits(), qPrintable(page));
        }
        startLesson(driver, "Souring and rescue");
        sceneShown(driver);
        QVERIFY(fits());

        driver.press(Qt::Key_F11, Qt::NoModifier);
        driver.click("Show Twin");
        QTRY_COMPARE(sizes(), usual);
    }

    void aNewcomerSeesALiveTwinAndTrainsWithinThreeClicks_data() {
        QTest::addColumn<QStringList>("clicks");
        QTest::newRow("by the rail") << QStringList{"Show Train", "Train a model"};
        QTest::newRow("by the welcome") << QStringList{"Train a first model"};
    }

    void aNewcomerSeesALiveTwinAndTrainsWithinThreeClicks() {
        QFETCH(const QStringList, clicks);
        QSettings().clear();
        Driver driver;
        QVERIFY(driver.run()->meanMethaneNlPerDay() > 0 && driver.find("Plot 1").isVisible());
        QVERIFY(clicks.size() <= 3 && driver.find("Welcome").isVisible());
        for (const QString& name : clicks) {
            QTRY_VERIFY(!driver.find(name).visibleRegion().isEmpty());
            driver.click(name);
        }
        Driver::waitUntil([&] { return !driver.window().document().project().runs.empty(); });
        VERIFY_CONTAINS(driver.textOf("Decision"), "beats persistence");
        // The welcome stays until it has been used.
        QCOMPARE(MainWindow().findChild<QWidget*>("Welcome") == nullptr, clicks.size() == 1);
    }
};

DIGESTWIN_TEST(LessonsTest)

}  // namespace digestwin::testing

#include "lessons_test.moc"
