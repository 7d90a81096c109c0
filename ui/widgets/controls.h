#pragma once

#include <functional>

#include <QComboBox>
#include <QLabel>
#include <QWheelEvent>

class QFormLayout;
class QPushButton;
class QScrollArea;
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

/// `name` is both the object's name and what a screen reader says.
void setName(QWidget& widget, const QString& name);

/// Never reads its text as markup. `role` picks a look from the style sheet.
QLabel* makeLabel(const QString& text = {}, const char* role = "");

/// It keeps to the width that it is given, however long its items are.
QComboBox* makeChoice(const QString& name, const QStringList& items = {});

QPushButton* makeButton(const QString& name, const char* role = "");
QToolButton* makeIconButton(const QString& name, const QString& icon);

/// A form without margins, whose fields grow.
QFormLayout* makeForm(QWidget* parent = nullptr);

/// The column at the left of a page.
QScrollArea* makeSidebar(QWidget* content);

/// The user can widen `left`, for longer sliders.
void layOutPage(QWidget& page, QWidget* left, QWidget* right);

QIcon iconNamed(const QString& name);

/// Tool tips are read as markup, so the user's text needs this.
QString plainToolTip(const QString& text);

}  // namespace digestwin
