#pragma once

#include <functional>
#include <vector>

#include <QComboBox>
#include <QLabel>
#include <QProgressBar>
#include <QWheelEvent>

class QCheckBox;
class QFormLayout;
class QPlainTextEdit;
class QPushButton;
class QTableView;

class QToolButton;

// Small controls that the pages share.
namespace digestwin {

/// Leaves the wheel to the page, so that scrolling past a control never changes it.
template <class Widget>
class Unwheeled : public Widget {
public:
    using Widget::Widget;

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// A line of plain text, shown only while it has something to say.
class Message : public QLabel {
public:
    explicit Message(const QString& name);

    void showError(const QString& text);
    void showNote(const QString& text);
    void dismiss() { showNote({}); }

    /// Runs `action`. If it throws InputError, shows that.
    void attempt(const std::function<void()>& action);
};

/// A bar that shows only while there is work.
class Progress : public QProgressBar {
public:
    explicit Progress(const QString& name);

    void report(const QString& stage, double fraction);

    /// For Job::Link::monitor.
    auto reporter() {
        return [this](const QString& stage, double fraction) { report(stage, fraction); };
    }
};

/// `name` is both the object's name and what a screen reader says.
void setName(QWidget& widget, const QString& name);

/// Never reads its text as markup. `role` picks a look from the style sheet.
QLabel* makeLabel(const QString& text = {}, const char* role = "");

/// It keeps to the width that it is given, however long its items are.
QComboBox* makeChoice(const QString& name, const QStringList& items = {});

/// Throws InputError, which asks for `what`, if nothing is chosen.
std::string chosenIn(const QComboBox& choice, std::string_view what);

QCheckBox* makeSwitch(const QString& name, const QString& help);
QPushButton* makeButton(const QString& name, const char* role = "");
QToolButton* makeIconButton(const QString& name, const QString& icon);

/// Read-only plain text.
QPlainTextEdit* makeTextPage(const QString& name);

/// The look that all tables share.
void styleTable(QTableView& table);

/// Makes each column as wide as its heading and its cells, with air between them.
void fitColumns(QTableView& table);

/// A form without margins, whose fields grow.
QFormLayout* makeForm(QWidget* parent = nullptr);

/// The column at the left of a page. `footer`, if given, stays in view below what scrolls.
QWidget* makeSidebar(QWidget* content, QLayout* footer = nullptr);

/// One sentence and one button, for a page that has nothing to show yet.
QWidget* makeEmptyView(const QString& sentence, QPushButton* button);

/// The user can widen `left`, for longer sliders.
void layOutPage(QWidget& page, QWidget* left, QWidget* right);

/// Widgets side by side, each with its share of the width. Null ones are left out.
struct PageRow {
    std::vector<std::pair<QWidget*, int>> widgets;
    int height = 1;  ///< Its share.
};

QWidget* makePage(const std::vector<PageRow>& rows);

QIcon iconNamed(const QString& name);

/// Tool tips are read as markup, so the user's text needs this.
QString plainToolTip(const QString& text);

}  // namespace digestwin
