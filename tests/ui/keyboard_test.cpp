#include <set>

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSlider>
#include <QTabBar>

#include "core/files.h"
#include "tour.h"
#include "ui/figures/figure_view.h"

namespace digestwin::testing {
namespace {

template <class... Kinds>
bool isAnyOf(const QObject* object) {
    return (... || (qobject_cast<const Kinds*>(object) != nullptr));
}

/// What a user works, and not a part of such a thing.
bool isControl(const QWidget& widget) {
    const bool barsOnly =
        isAnyOf<FigureView>(&widget) && widget.accessibleName().startsWith("Bars");
    return widget.isVisible() && widget.isEnabled() && !barsOnly &&
           isAnyOf<QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit,
                   QPlainTextEdit, QSlider, FigureView>(&widget) &&
           !isAnyOf<QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar>(
               widget.parent());
}

/// The controls in `window` that have no name, or that the Tab key does not reach.
QStringList faultsIn(QWidget& window) {
    window.activateWindow();
    Driver::waitUntil([&] { return window.isActiveWindow(); });
    std::set<const QWidget*> reached;
    for (int pass = 0; pass < 2; ++pass) {
        do {
            QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window,
                            Qt::Key_Tab);
        } while (reached.insert(window.focusWidget()).second);
    }
    QStringList faults;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!isControl(*widget) || widget->window() != &window) continue;
        const QString what =
            QString("%1 '%2'").arg(widget->metaObject()->className(), widget->objectName());
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        if (widget->accessibleName().isEmpty() && (button == nullptr || button->text().isEmpty()))
            faults << what + " has no name";
        // The arrow keys lead from one of a set of choices to the next.
        const bool amongChoices = button != nullptr && button->autoExclusive();
        if (!reached.contains(widget) && !amongChoices) faults << what + " is out of reach";
    }
    return faults;
}

}  // namespace

class KeyboardTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyControlHasANameAndIsReachedByTab() {
        const Scratch scratch;
        Driver driver;
        QStringList faults;
        int places = 0;
        const Visit check = [&](const QString& place) {
            ++places;
            for (const QString& fault : faultsIn(driver.window())) faults << place + ": " + fault;
            const auto& frame = dynamic_cast<QScrollArea&>(*driver.window().centralWidget());
            if (frame.widget()->size() != frame.size()) faults << place + " is too large";
        };
        visitPages(driver, check);

        const auto waitForRuns = [&](std::size_t count) {
            Driver::waitUntil(
                [&] { return driver.window().document().project().runs.size() == count; });
        };
        driver.openLog(scratch.write("log.csv", syntheticLog(300)));
        driver.click("Import");
        driver.click("Show Train");

        driver.click("Train", &driver.find("Train page"));
        waitForRuns(1);
        driver.click("Show Explore");
        driver.click("Draw");
        waitForRuns(2);
        visitPages(driver, check);

        driver.click("Show Twin");
        driver.click("Export figure", &driver.find("Plot 1"));
        faults << faultsIn(driver.find("Export dialog"));
        QVERIFY(places > 40);
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }
};

DIGESTWIN_TEST(KeyboardTest)

}  // namespace digestwin::testing

#include "keyboard_test.moc"
