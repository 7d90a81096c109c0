#pragma once

#include <QMainWindow>

#include "ui/document/document.h"

class QActionGroup;
class QStackedWidget;

namespace digestwin {

class TwinPage;

/// The menus, and a rail of pages around one document. A page is built when it is first shown.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return document_; }

    void openScenario(const std::string& path);

private:
    void addPage(const QString& name, const QString& icon, std::function<QWidget*()> build);
    void addMenus();

    Document document_;
    QToolBar* rail_;
    QActionGroup* pageActions_;
    QStackedWidget* pages_;
    TwinPage* twin_;
};

}  // namespace digestwin
