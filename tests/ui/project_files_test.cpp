#include <QDialog>
#include <QDir>
#include <QMenu>
#include <QTableView>
#include <QTimer>

#include "core/files.h"
#include "driver.h"
#include "support/support.h"
#include "ui/figures/figure_panel.h"
#include "ui/train/train_page.h"

namespace digestwin::testing {
namespace {

void saveAs(Driver& driver, const std::string& path) {
    driver.press(Qt::Key_S);
    driver.answerFileDialog(path);
    Driver::waitUntil([&] { return !driver.window().isWindowModified(); });
}

void keepRun(Driver& driver) {
    const std::size_t before = driver.window().document().project().runs.size();
    driver.click("Keep run");
    Driver::waitUntil([&] { return driver.window().document().project().runs.size() > before; });
}

qsizetype autosaves() {
    return QDir(Autosave::folder()).entryList({"*.dtw"}).size();
}

}  // namespace

class ProjectFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void workIsSavedReopenedComparedAndRepeated() {
        const Scratch scratch;
        Driver driver;
        keepRun(driver);
        driver.type("S1_in", "17000");
        keepRun(driver);
        driver.openLog(scratch.write("log.csv", syntheticLog(200)));
        driver.click("Import");
        driver.click("Show Train");
        driver.click("Train");
        const auto& train = driver.find<TrainPage>("Train page");
        Driver::waitUntil([&] { return train.result() != nullptr; });
        const auto trained = train.result();
        saveAs(driver, scratch.path("work"));
        VERIFY_CONTAINS(driver.window().windowTitle(), "work");

        driver.press(Qt::Key_N);
        QVERIFY(!train.result() && driver.window().document().project().runs.empty());
        auto& recent = driver.find<QMenu>("Recent projects");
        Q_EMIT qobject_cast<QMenu*>(recent.parent())->aboutToShow();
        recent.actions().constFirst()->trigger();
        QTRY_COMPARE(driver.scenario().parameters["S1_in"], 17000.0);
        QVERIFY(!driver.window().isWindowModified());

        driver.click("Show Runs");
        driver.click("Rerun");
        QTRY_VERIFY(driver.textOf("Runs message").contains("exactly the numbers of run 3"));
        driver.click("Open run");
        QTRY_VERIFY(train.isVisible() && train.result());
        QCOMPARE(train.result()->predicted, trained->predicted);

        driver.click("Show Runs");
        auto& runs = driver.find<QTableView>("Runs");
        Driver::clickRow(runs, 0);
        QTest::keyClick(&runs, Qt::Key_Down, Qt::ShiftModifier);
        QTRY_COMPARE(driver.find<FigurePanel>("comparison").figure().series.size(), 2U);
        QCOMPARE(Driver::rowText(driver.find<QTableView>("Comparison"), 2),
                 "S1_in | 15000 mg/L | 17000 mg/L");
        driver.click("Delete");
        driver.answer("Delete them");
        QTRY_COMPARE(runs.model()->rowCount(), 1);
    }

    void closingAsksAndAFailedSaveKeepsTheWindow() {
        const Scratch scratch;
        Driver driver;
        driver.type("K_I", "100");
        driver.press(Qt::Key_Z);
        QVERIFY(!driver.window().isWindowModified());
        driver.type("K_I", "99");
        driver.press(Qt::Key_Q);
        driver.answer("Cancel");
        QVERIFY(driver.window().isVisible());

        driver.press(Qt::Key_Q);
        driver.answer("Save");
        driver.answerFileDialog(scratch.path("no/such/folder.dtw"));
        driver.answer("OK");
        QVERIFY(driver.window().isVisible() && driver.window().isWindowModified());

        driver.press(Qt::Key_Q);
        driver.answer("Save");
        driver.answerFileDialog(scratch.path("p.dtw"));
        QTRY_VERIFY(!driver.window().isVisible());
        QCOMPARE(openProject(scratch.path("p.dtw")).scenario.parameters["K_I"], 99.0);
    }

    void aBadFileOrAnotherProgramsChangeLosesNothing() {
        const Scratch scratch;
        Driver driver;
        driver.type("K_I", "100");
        saveAs(driver, scratch.path("p.dtw"));
        driver.type("K_I", "101");
        driver.press(Qt::Key_O);
        driver.answerFileDialog(scratch.write("bad.dtw", "not a project"));
        driver.answer("OK");
        QCOMPARE(driver.scenario().parameters["K_I"], 101.0);

        updateProject(scratch.path("p.dtw"),
                      [](Project& project) { project.add(recordOf(simulate(project.scenario))); });
        driver.press(Qt::Key_S);
        driver.answer("Cancel");
        QCOMPARE(openProject(scratch.path("p.dtw")).runs.size(), 1U);
    }

    void unsavedWorkIsRecoveredAfterACrash() {
        {
            Driver crashing;
            crashing.find<QTimer>("Autosave delay").setInterval(1);
            crashing.type("K_I", "77");
            Driver::waitUntil([] { return autosaves() == 1; });
            // While its window runs, the copy is not another's to take.
            Driver other;
            other.window().offerRecovery();
            QVERIFY(other.window().findChild<QDialog*>() == nullptr);
        }
        {
            Driver driver;
            driver.window().offerRecovery();
            driver.answer("Recover");
            QTRY_COMPARE(driver.scenario().parameters["K_I"], 77.0);
            QVERIFY(driver.window().isWindowModified() && autosaves() == 1);
            driver.press(Qt::Key_Q);
            driver.answer("Discard");
            QTRY_VERIFY(!driver.window().isVisible());
        }
        QCOMPARE(autosaves(), 0);
    }
};

DIGESTWIN_TEST(ProjectFilesTest)

}  // namespace digestwin::testing

#include "project_files_test.moc"
