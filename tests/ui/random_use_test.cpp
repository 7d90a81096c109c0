#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QSlider>
#include <QTabBar>
#include <QToolButton>

#include "core/random.h"
#include "driver.h"

namespace digestwin::testing {
namespace {

/// Works whatever is on the screen, at random, and waits for nothing.
class RestlessUser {
public:
    RestlessUser(Driver& driver, Seed seed)
        : driver_(driver),
          random_(seed, "restless user"),
          log_(scratch_.write("log.csv", syntheticLog(200))) {}

    void act() {
        QWidget* modal = QApplication::activeModalWidget();
        if (auto* files = qobject_cast<QFileDialog*>(modal)) {
            answer(*files);
        } else if (modal != nullptr && oneIn(6)) {
            QTest::keyClick(modal, Qt::Key_Escape);
        } else if (modal == nullptr && oneIn(6)) {
            trigger(driver_.window().menuBar()->actions());
        } else if (const QList<QWidget*> all =
                       controlsIn(modal != nullptr ? *modal : driver_.window());
                   !all.isEmpty()) {
            work(*anyOf(all));
        }
        QTest::qWait(oneIn(40) ? 300 : 1);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private:
    int below(qsizetype count) {
        return static_cast<int>(random_.uniform() * static_cast<double>(count));
    }
    bool oneIn(int count) { return below(count) == 0; }

    template <class Value>
    Value anyOf(const QList<Value>& values) {
        return values.at(below(values.size()));
    }

    /// These would reach the network, end the test, or leave the window in another state.
    static bool isLeftAlone(const QString& text) {
        static const QRegularExpression kNames(
            "Catalogue|TabPFN|Quit|Manual|About|Presentation|recent");
        return QString(text).remove('&').contains(kNames);
    }

    static QList<QWidget*> controlsIn(const QWidget& window) {
        QList<QWidget*> all = window.findChildren<QWidget*>();
        all.removeIf([&](const QWidget* widget) {
            const bool worked =
                widget->focusPolicy() != Qt::NoFocus && widget->focusProxy() == nullptr;
            return !worked || widget->visibleRegion().isEmpty() || !widget->isEnabled() ||
                   widget->window() != &window || isLeftAlone(widget->objectName());
        });
        // The buttons that start and stop work would be few among the sliders.
        for (QWidget* widget : QList(all)) {
            if (qobject_cast<QPushButton*>(widget) != nullptr) all << widget << widget << widget;
        }
        return all;
    }

    void trigger(const QList<QAction*>& actions) {
        if (actions.isEmpty()) return;
        QAction* action = anyOf(actions);
        if (!action->isEnabled() || isLeftAlone(action->text())) return;
        if (action->menu() != nullptr) {
            trigger(action->menu()->actions());
        } else {
            action->trigger();
        }
    }

    void answer(QFileDialog& files) {
        const bool saving = files.acceptMode() == QFileDialog::AcceptSave;
        std::string path = scratch_.path(oneIn(4) ? "work.dtw" : "file" + std::to_string(below(4)));
        if (!saving) path = oneIn(4) ? scratch_.path("work.dtw") : log_;
        if (files.fileMode() == QFileDialog::Directory) path = scratch_.path("");
        // The dialog's own questions would wait for an answer here.
        files.setOption(QFileDialog::DontConfirmOverwrite);
        if (oneIn(5) || (!saving && !QFile::exists(toQString(path)))) {
            files.reject();
        } else {
            auto& name = driver_.find<QLineEdit>("fileNameEdit", &files);
            name.setText(toQString(path));
            QTest::keyClick(&name, Qt::Key_Return);
        }
    }

    void work(QWidget& widget) {
        const QPoint spot(below(widget.width()), below(widget.height()));
        if (auto* button = qobject_cast<QPushButton*>(&widget);
            button != nullptr && button->menu() != nullptr) {
            trigger(button->menu()->actions());
        } else if (auto* tool = qobject_cast<QToolButton*>(&widget);
                   tool != nullptr && tool->menu() != nullptr) {
            trigger(tool->menu()->actions());
        } else if (qobject_cast<QAbstractButton*>(&widget) != nullptr) {
            QTest::keyClick(&widget, Qt::Key_Space);
        } else if (auto* slider = qobject_cast<QSlider*>(&widget)) {
            Drag(*slider).moveBy(below(41) - 20);
        } else if (qobject_cast<QLineEdit*>(&widget) != nullptr) {
            QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(&widget,
                             anyOf(QStringList{"0", "1", "2,5", "7", "60", "-3", "1e99", "<b>x"}));
            QTest::keyClick(&widget, Qt::Key_Return);
        } else if (auto* view = qobject_cast<QAbstractItemView*>(&widget)) {
            QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, spot / 2);
        } else if (qobject_cast<QTabBar*>(&widget) != nullptr) {
            QTest::mouseClick(&widget, Qt::LeftButton, {}, spot);
        } else {
            QTest::keyClick(&widget,
                            anyOf(QList{Qt::Key_Down, Qt::Key_Up, Qt::Key_Plus, Qt::Key_Return}));
        }
        if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
    }

    Driver& driver_;
    RandomStream random_;
    Scratch scratch_;
    std::string log_;
};

}  // namespace

class RandomUseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// DIGESTWIN_SEEDS=N makes it N sessions.
    void nothingCrashesOrGoesStale_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(1, qEnvironmentVariableIntValue("DIGESTWIN_SEEDS"));
             ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void nothingCrashesOrGoesStale() {
        QFETCH(int, seed);
        const Scratch scratch;
        Driver driver;
        RestlessUser user(driver, seed);
        driver.openLog(scratch.write("first.csv", syntheticLog(200)));
        driver.click("Import");
        for (int action = 0; action < 400; ++action) user.act();
        while (QWidget* modal = QApplication::activeModalWidget()) modal->close();

        const Project& project = driver.window().document().project();
        QVERIFY(driver.run()->scenario == project.scenario);
        saveProject(project, scratch.path("last.dtw"));
        const Project again = openProject(scratch.path("last.dtw"));
        QVERIFY(again.scenario.parameters == project.scenario.parameters &&
                again.report == project.report);
        QCOMPARE(again.runs.size(), project.runs.size());
    }
};

DIGESTWIN_TEST(RandomUseTest)

}  // namespace digestwin::testing

#include "random_use_test.moc"
