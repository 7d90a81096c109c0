#pragma once

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace digestwin {

class ManualView;
class Message;

/// The manual, beside its contents, which a search narrows down.
class HelpWindow : public QDialog {
    Q_OBJECT

public:
    explicit HelpWindow(QWidget* parent);

    /// Comes to the front, at a page of the manual.
    void present(const QString& path, const QString& anchor);

private:
    void fillContents();
    void search();
    void follow(const QString& path, const QString& anchor);

    QLineEdit* search_;
    Message* found_;
    QTreeWidget* contents_;
    ManualView* view_;
};

/// The version, and the licences of the program, its libraries and the public data.
void showAbout(QWidget* parent);

}  // namespace digestwin
