#pragma once

#include <stdexcept>

#include <QWidget>

#include "studies/simulation.h"
#include "support/support.h"
#include "ui/main_window.h"

class QAbstractItemView;
class QSlider;

namespace digestwin::testing {

/// The real window at 1366 x 768, worked with mouse and key events. Controls are found by their
/// accessible names. A control that is missing, or a wait that never ends, throws.
class Driver {
public:
    Driver();

    template <class Widget = QWidget>
    Widget& find(const QString& name, const QWidget* within = nullptr) const {
        auto* widget = (within != nullptr ? within : &window_)->findChild<Widget*>(name);
        if (widget == nullptr)
            throw std::runtime_error("No control is named " + name.toStdString());
        return *widget;
    }

    MainWindow& window() { return window_; }
    const Scenario& scenario() { return window_.document().scenario(); }

    /// The twin's run, once it has caught up with the sliders.
    [[nodiscard]] std::shared_ptr<const SimulationResult> run() const;

    void click(const QString& name, const QWidget* within = nullptr) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier);
    void type(const QString& field, const QString& text, const QWidget* within = nullptr) const;
    void choose(const QString& choice, const QString& item) const;

    /// Clicks the cell, and chooses the text from its list or types it, if it can be edited.
    void setCell(QAbstractItemView& view, int row, int column, const QString& text) const;

    void answer(const QString& button) const;
    void openTab(const QString& tabs, const QString& title) const;

    /// Opens a file on the Data page, and waits until it has been read.
    void openLog(const std::string& path) const;
    void waitForDraft() const;

    void answerFileDialog(const std::string& path) const;
    [[nodiscard]] QString textOf(const QString& label) const;
    void waitForText(const QString& label, const QString& part) const;

    static void clickRow(QAbstractItemView& view, int row);

    static QString rowText(const QAbstractItemView& view, int row);
    static void waitUntil(const std::function<bool()>& condition);

private:
    MainWindow window_;
};

/// Holds a slider's handle for as long as it lives.
class Drag {
public:
    explicit Drag(QSlider& slider);
    ~Drag();
    Drag(const Drag&) = delete;
    Drag& operator=(const Drag&) = delete;

    void moveBy(int pixels);

private:
    QSlider& slider_;
    QPoint at_;
};

}  // namespace digestwin::testing
