#include "driver.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QSlider>
#include <QStyleOptionSlider>
#include <QTabBar>
#include <QTabWidget>

#include "ui/data/data_page.h"
#include "ui/twin/twin_page.h"

namespace digestwin::testing {

Driver::Driver() {
    window_.setWindowState(Qt::WindowNoState);
    window_.resize(1366, 768);
    window_.show();
    waitUntil([this] { return window_.isActiveWindow() && run() != nullptr; });
}

std::shared_ptr<const SimulationResult> Driver::run() const {
    const LiveRun& live = find<TwinPage>("Twin page").liveRun();
    waitUntil([&] { return live.upToDate(); });
    return live.result();
}

void Driver::click(const QString& name, const QWidget* within) const {
    QWidget& widget = find(name, within);
    // Near the left, where a check box has its box.
    QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(8, widget.height() / 2));
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    window_.activateWindow();
    waitUntil([this] { return window_.isActiveWindow(); });
    QTest::keyClick(&window_, key, modifiers);
}

void Driver::type(const QString& field, const QString& text, const QWidget* within) const {
    auto& edit = find<QLineEdit>(field, within);
    QTest::keyClick(&edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&edit, text);
    QTest::keyClick(&edit, Qt::Key_Return);
}

void Driver::choose(const QString& choice, const QString& item) const {
    auto& box = find<QComboBox>(choice);
    const int row = box.findText(item, Qt::MatchStartsWith);
    if (row < 0) throw std::runtime_error("No item " + item.toStdString());
    QTest::keyClick(&box, Qt::Key_Space);
    QTest::keyClick(box.view(), Qt::Key_Home);
    for (int step = 0; step < row; ++step) QTest::keyClick(box.view(), Qt::Key_Down);
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void Driver::answerFileDialog(const std::string& path) const {
    waitUntil(
        [] { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) != nullptr; });
    auto& name = find<QLineEdit>("fileNameEdit", QApplication::activeModalWidget());
    name.setText(toQString(path));
    QTest::keyClick(&name, Qt::Key_Return);
    waitUntil(
        [] { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) == nullptr; });
}

void Driver::answer(const QString& button) const {
    waitUntil(
        [] { return qobject_cast<QMessageBox*>(QApplication::activeModalWidget()) != nullptr; });
    click(button, QApplication::activeModalWidget());
    QTest::qWait(1);
}

void Driver::openTab(const QString& tabs, const QString& title) const {
    QTabBar& bar = *find<QTabWidget>(tabs).tabBar();
    for (int tab = 0; tab < bar.count(); ++tab) {
        if (!bar.isTabVisible(tab) || !bar.tabText(tab).startsWith(title)) continue;
        QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(tab).center());
        QApplication::processEvents();
        return;
    }
    throw std::runtime_error("No tab " + title.toStdString());
}

void Driver::openLog(const std::string& path) const {
    click("Show Data");
    click("Open…");
    answerFileDialog(path);
    waitForDraft();
}

void Driver::waitForDraft() const {
    waitUntil([this] { return !find<DataPage>("Data page").draft().busy(); });
}

QString Driver::textOf(const QString& label) const {
    const auto& widget = find<QLabel>(label);
    return widget.isVisible() ? widget.text() : QString();
}

void Driver::waitForText(const QString& label, const QString& part) const {
    if (!QTest::qWaitFor([&] { return textOf(label).contains(part); }, 120'000))
        throw std::runtime_error((label + " says: " + textOf(label)).toStdString());
}

void Driver::clickRow(QAbstractItemView& view, int row) {
    const QModelIndex index = view.model()->index(row, 0);
    view.scrollTo(index);
    const QRect cell = view.visualRect(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      QPoint(cell.left() + 9, cell.center().y()));
}

void Driver::setCell(QAbstractItemView& view, int row, int column, const QString& text) const {
    const QModelIndex index = view.model()->index(row, column);
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    QWidget* editor = view.indexWidget(index);
    if (qobject_cast<QComboBox*>(editor) != nullptr) {
        choose("Cell choice", text);
    } else if (editor != nullptr) {
        QTest::keyClicks(editor, text);
        QTest::keyClick(editor, Qt::Key_Return);
    }
    QApplication::processEvents();
}

QString Driver::rowText(const QAbstractItemView& view, int row) {
    QStringList cells;
    for (int column = 0; column < view.model()->columnCount(); ++column) {
        cells << view.model()->index(row, column).data().toString();
    }
    return cells.join(" | ");
}

void Driver::waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 120'000)) throw std::runtime_error("The wait never ended");
}

Drag::Drag(QSlider& slider) : slider_(slider) {
    QStyleOptionSlider option;
    option.initFrom(&slider);
    option.minimum = slider.minimum();
    option.maximum = slider.maximum();
    option.sliderPosition = slider.value();
    at_ = slider.style()
              ->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, &slider)
              .center();
    QTest::mousePress(&slider_, Qt::LeftButton, {}, at_);
}

Drag::~Drag() {
    QTest::mouseRelease(&slider_, Qt::LeftButton, {}, at_);
}

void Drag::moveBy(int pixels) {
    at_.rx() += pixels;
    QTest::mouseMove(&slider_, at_);
}

}  // namespace digestwin::testing
