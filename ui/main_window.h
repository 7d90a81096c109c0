#pragma once

#include <QMainWindow>

#include "ui/document/autosave.h"

class QActionGroup;
class QStackedWidget;

namespace digestwin {

class DataPage;
class ExplorePage;
class HelpWindow;
class LessonsPage;
class RunsPage;
class SensorPage;
class TrainPage;
class TwinPage;

/// The menus, and a rail of pages around one document. A page is built when it is first shown.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return document_; }

    /// A project, a scenario, a lesson or a plant log.
    void open(const std::string& path);

    void offerRecovery() { autosave_.offerRecovery(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // Each shows its page.
    TwinPage& showTwin();
    DataPage& showData();
    TrainPage& showTrain();
    RunsPage& showRuns();
    void showFeedPlan();
    SensorPage& showSensor();
    ExplorePage& showExplore();
    void showReport();
    LessonsPage& showLessons();

    /// Opens a log on the Data page, and calls `back` once it has been imported.
    void askForLog(const std::function<void()>& back);

    void present(QWidget* page, int place);
    void addToRail(const QString& name, const QString& icon, const std::function<void()>& showPage);
    void addFileMenu();
    void addOtherMenus();
    void addTeachingMenu();
    void addHelpMenu();
    void addWelcome();
    void showManual(const QString& path, const QString& anchor);
    void setPresenting(bool presenting);
    void showTitle();

    Document document_;
    ProjectFiles files_;
    Autosave autosave_;
    bool closing_ = false;
    std::function<void()> afterImport_;
    QToolBar* rail_;
    QActionGroup* pageActions_;
    QStackedWidget* pages_;
    TwinPage* twin_;
    DataPage* data_ = nullptr;
    TrainPage* train_ = nullptr;
    RunsPage* runs_ = nullptr;
    QWidget* feedPlan_ = nullptr;
    SensorPage* sensor_ = nullptr;
    ExplorePage* explore_ = nullptr;
    QWidget* report_ = nullptr;
    LessonsPage* lessons_ = nullptr;
    HelpWindow* help_ = nullptr;
    QAction* presentation_ = nullptr;
};

}  // namespace digestwin
