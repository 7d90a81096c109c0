#include "ui/main_window.h"

#include <QActionGroup>
#include <QDropEvent>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>

#include "core/files.h"
#include "studies/manifest.h"
#include "studies/scenario_io.h"
#include "studies/sensor/options.h"
#include "ui/data/data_page.h"
#include "ui/explore/explore_page.h"
#include "ui/help/help_window.h"
#include "ui/help/manual.h"
#include "ui/lessons/lessons_page.h"
#include "ui/plan/plan_page.h"
#include "ui/report/report_page.h"
#include "ui/runs/runs_page.h"
#include "ui/sensor/sensor_page.h"
#include "ui/theme.h"
#include "ui/train/train_page.h"
#include "ui/twin/twin_page.h"
#include "ui/type_scale.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

namespace digestwin {
namespace {

enum Place : std::uint8_t {
    TwinPlace,
    DataPlace,
    TrainPlace,
    RunsPlace,
    FeedPlanPlace,
    SensorPlace,
    ExplorePlace,
    ReportPlace,
    LessonsPlace
};

QString droppedFile(const QMimeData& dropped) {
    return dropped.urls().value(0).toLocalFile();
}

}  // namespace

MainWindow::MainWindow()
    : files_(document_, *this),
      autosave_(document_, files_, *this),
      rail_(new QToolBar),
      pageActions_(new QActionGroup(this)),
      pages_(new QStackedWidget),
      twin_(new TwinPage(document_)) {
    setWindowIcon(iconNamed("app"));
    // A page that is too large for a small screen scrolls, so nothing is out of reach.
    auto* scroller = new QScrollArea;
    scroller->setWidget(pages_);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    setCentralWidget(scroller);
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    rail_->setObjectName("rail");
    rail_->setMovable(false);
    rail_->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    addToolBar(Qt::LeftToolBarArea, rail_);
    addToRail(tr("Twin"), "twin", [this] { showTwin(); });
    addToRail(tr("Data"), "data", [this] { showData(); });
    addToRail(tr("Train"), "train", [this] { showTrain(); });
    addToRail(tr("Runs"), "runs", [this] { showRuns(); });
    addToRail(tr("Feed plan"), "plan", [this] { showFeedPlan(); });
    addToRail(tr("Soft sensor"), "sensor", [this] { showSensor(); });
    addToRail(tr("Explore"), "explore", [this] { showExplore(); });
    addToRail(tr("Report"), "report", [this] { showReport(); });
    addToRail(tr("Lessons"), "lessons", [this] { showLessons(); });
    addFileMenu();
    addOtherMenus();
    addTeachingMenu();
    addHelpMenu();
    addWelcome();
    showTwin();

    connect(&document_, &Document::touched, this, &MainWindow::showTitle);
    connect(&files_, &ProjectFiles::pathChanged, this, &MainWindow::showTitle);
    connect(&autosave_, &Autosave::failed, this, [this](const QString& message) {
        statusBar()->showMessage(tr("Autosave failed, so save your work. %1").arg(message));
    });
    showTitle();
    const QSize roomy(1440, 860);
    resize(roomy.boundedTo(screen()->availableSize() - QSize(0, 40)));
    if (size() != roomy) setWindowState(Qt::WindowMaximized);
}

// The pages hold on to the document, so they go first.
MainWindow::~MainWindow() {
    delete pages_;
    if (presentation_->isChecked()) setTypeScale(1);
}

TwinPage& MainWindow::showTwin() {
    present(twin_, TwinPlace);
    return *twin_;
}

DataPage& MainWindow::showData() {
    if (data_ == nullptr) {
        data_ = new DataPage(document_);
        connect(data_, &DataPage::imported, this, [this] {
            if (const auto back = std::exchange(afterImport_, {})) back();
        });
    }
    present(data_, DataPlace);
    return *data_;
}

TrainPage& MainWindow::showTrain() {
    if (train_ == nullptr) {
        train_ = new TrainPage(document_);
        connect(train_, &TrainPage::logWanted, this,
                [this] { askForLog([this] { showTrain(); }); });
    }
    present(train_, TrainPlace);
    return *train_;
}

RunsPage& MainWindow::showRuns() {
    if (runs_ == nullptr) {
        runs_ = new RunsPage(document_);
        connect(runs_, &RunsPage::twinWanted, this, [this] { showTwin(); });
        connect(runs_, &RunsPage::findingsOpened, this, [this](const SharedFindings& findings) {
            if (textOf(findings->manifest["study"]) == SensorOptions::kStudy) {
                showSensor().presentStored(findings);
            } else {
                showExplore().presentStored(findings);
            }
        });
        connect(runs_, &RunsPage::trainingOpened, this,
                [this](const auto& result) { showTrain().presentStored(result); });
    }
    present(runs_, RunsPlace);
    return *runs_;
}

void MainWindow::showFeedPlan() {
    if (feedPlan_ == nullptr) {
        auto* plan = new PlanPage(document_);
        connect(plan, &PlanPage::logWanted, this,
                [this] { askForLog([this] { showFeedPlan(); }); });
        feedPlan_ = makeFeedPage(plan);
    }
    present(feedPlan_, FeedPlanPlace);
}

SensorPage& MainWindow::showSensor() {
    if (sensor_ == nullptr) {
        sensor_ = new SensorPage(document_);
        connect(sensor_, &SensorPage::logWanted, this,
                [this] { askForLog([this] { showSensor(); }); });
    }
    present(sensor_, SensorPlace);
    return *sensor_;
}

ExplorePage& MainWindow::showExplore() {
    if (explore_ == nullptr) {
        explore_ = new ExplorePage(document_);
        connect(explore_, &ExplorePage::twinWanted, this, [this] { showTwin(); });
        connect(explore_, &ExplorePage::logWanted, this,
                [this] { askForLog([this] { showExplore(); }); });
    }
    present(explore_, ExplorePlace);
    return *explore_;
}

LessonsPage& MainWindow::showLessons() {
    if (lessons_ == nullptr) {
        lessons_ = new LessonsPage(document_);
        connect(lessons_, &LessonsPage::presentationWanted, presentation_, &QAction::toggle);
        connect(lessons_, &LessonsPage::twinWanted, this, [this](const Scenario& scenario) {
            document_.load(scenario);
            showTwin();
        });
    }
    present(lessons_, LessonsPlace);
    return *lessons_;
}

void MainWindow::showReport() {
    if (report_ == nullptr) report_ = new ReportPage(document_);
    present(report_, ReportPlace);
}

void MainWindow::askForLog(const std::function<void()>& back) {
    askToOpen(this, tr("Open a plant log or a saved run"), tableFilters(),
              [this, back](const std::string& path) {
                  showData().open(path);
                  afterImport_ = back;
              });
}

void MainWindow::present(QWidget* page, int place) {
    afterImport_ = {};
    if (pages_->indexOf(page) < 0) pages_->addWidget(page);
    // Only the page in view may ask for room.
    pages_->currentWidget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    page->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    pages_->setCurrentWidget(page);
    pageActions_->actions().at(place)->setChecked(true);
}

void MainWindow::addToRail(const QString& name, const QString& icon,
                           const std::function<void()>& showPage) {
    QAction* action = pageActions_->addAction(iconNamed(icon), name);
    action->setCheckable(true);
    action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(pageActions_->actions().size())));
    rail_->addAction(action);
    setName(*rail_->widgetForAction(action), tr("Show %1").arg(name));
    rail_->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    connect(action, &QAction::triggered, this, showPage);
}

void MainWindow::addFileMenu() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&New project"), QKeySequence::New, &files_, &ProjectFiles::startNew);
    file->addAction(tr("&Open project…"), QKeySequence::Open, &files_, &ProjectFiles::askToOpen);
    QMenu* recent = file->addMenu(tr("Open &recent"));
    recent->setObjectName("Recent projects");
    connect(file, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : ProjectFiles::recent()) {
            recent->addAction(QString(path).replace('&', "&&"), this,
                              [this, path] { files_.open(path.toStdString()); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    file->addAction(tr("&Save"), QKeySequence::Save, this, [this] { files_.save(); });
    file->addAction(tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                    [this] { files_.saveAs(); });
    file->addSeparator();

    const QStringList scenarios{tr("Scenario (*.toml)")};
    file->addAction(tr("&Import a plant log…"), Qt::CTRL | Qt::Key_I, this,
                    [this] { showData().askToOpen(); });
    file->addAction(tr("&Load scenario…"), Qt::CTRL | Qt::Key_L, this, [this, scenarios] {
        askToOpen(this, tr("Load scenario"), scenarios,
                  [this](const std::string& path) { showTwin().openScenario(path); });
    });
    file->addAction(
        tr("Export s&cenario…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this, [this, scenarios] {
            askToSave(
                this, tr("Export scenario"), scenarios, "scenario",
                [this](const std::string& path) { saveScenario(document_.scenario(), path); });
        });
    connect(twin_, &TwinPage::logMade, this,
            [this](const QString& path) { open(path.toStdString()); });
    file->addAction(tr("&Export run…"), Qt::CTRL | Qt::Key_E, twin_, &TwinPage::askToExportRun);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addOtherMenus() {
    QAction* undo = document_.history().createUndoAction(this);
    QAction* redo = document_.history().createRedoAction(this);
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    // What is undone is on the Twin page, and must not change out of sight.
    for (const QAction* step : {undo, redo})
        connect(step, &QAction::triggered, this, [this] { showTwin(); });
    menuBar()->addMenu(tr("&Edit"))->addActions({undo, redo});

    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions(pageActions_->actions());
    view->addSeparator();
    view->addAction(tr("Show or hide the &side panel"), Qt::Key_F9, this, [this] {
        for (const QSplitter* splitter : pages_->findChildren<QSplitter*>()) {
            if (splitter->isVisible() && splitter->orientation() == Qt::Horizontal)
                splitter->widget(0)->setVisible(splitter->widget(0)->isHidden());
        }
    });
    QAction* dark = view->addAction(
        tr("&Dark theme"), this, [](bool on) { chooseTheme(on ? Theme::dark() : Theme::light()); });
    dark->setCheckable(true);
    dark->setChecked(&Theme::current() == &Theme::dark());
}

void MainWindow::addTeachingMenu() {
    QMenu* teach = menuBar()->addMenu(tr("&Teach"));
    teach->addAction(tr("&Open a lesson…"), this, [this] { showLessons().askToOpen(); });
    teach->addAction(tr("Set an &exercise…"), this, [this] { showLessons().askForExercise(); });
    presentation_ = teach->addAction(tr("&Presentation mode"), Qt::Key_F11);
    presentation_->setCheckable(true);
    connect(presentation_, &QAction::toggled, this, &MainWindow::setPresenting);
}

void MainWindow::addHelpMenu() {
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Manual"), Qt::Key_F1, this, [this] {
        // The window's page of the manual has a section for each page of the rail.
        if (pages_->currentWidget() == lessons_) {
            showManual("docs/teaching.md", {});
        } else {
            showManual("docs/window.md", anchorOf(pageActions_->checkedAction()->text()));
        }
    });
    help->addAction(tr("&About Digestwin"), this, [this] { showAbout(this); });
}

// It stands beside the menus, where it takes no room from the twin, until it has been used.
void MainWindow::addWelcome() {
    static constexpr const char* kWelcomed = "welcomed";
    if (QSettings().value(kWelcomed).toBool()) return;
    auto* welcome = new QWidget;
    welcome->setObjectName("Welcome");
    auto* row = new QHBoxLayout(welcome);
    row->setContentsMargins(0, 0, 8, 0);
    row->addWidget(makeLabel(tr("New here? This twin is live: drag a slider.")));
    const auto offer = [&](const QString& name, const std::function<void()>& action) {
        QPushButton* button = makeButton(name, "link");
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [welcome, action] {
            QSettings().setValue(kWelcomed, true);
            action();
            welcome->hide();
            welcome->deleteLater();
        });
    };
    offer(tr("Take a lesson"), [this] { showLessons(); });
    offer(tr("Train a first model"), [this] {
        if (!showTrain().running()) train_->run();
    });
    offer(tr("Dismiss"), [] {});
    menuBar()->setCornerWidget(welcome);
    connect(pages_, &QStackedWidget::currentChanged, welcome,
            [this, welcome] { welcome->setVisible(pages_->currentWidget() == twin_); });
}

void MainWindow::showManual(const QString& path, const QString& anchor) {
    if (help_ == nullptr) help_ = new HelpWindow(this);
    help_->present(path, anchor);
}

void MainWindow::setPresenting(bool presenting) {
    // The pages fit 1366 x 768 in type of this size, and a larger screen takes it in proportion.
    constexpr double kLargeType = 1.3;
    const QSizeF room = screen()->size().expandedTo(size());
    const double fitting = kLargeType * std::min(room.width() / 1366, room.height() / 768);
    setTypeScale(presenting ? std::max(fitting, 1.1) : 1);
    rail_->setToolButtonStyle(presenting ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextUnderIcon);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
}

void MainWindow::showTitle() {
    const QString name =
        files_.path().isEmpty() ? tr("Untitled") : QFileInfo(files_.path()).completeBaseName();
    setWindowTitle(name + "[*] – Digestwin");
    setWindowModified(document_.modified());
}

void MainWindow::open(const std::string& path) {
    if (fileSuffix(path) == "toml" && isLessonFile(path)) {
        showLessons().open(path);
    } else if (fileSuffix(path) == "toml") {
        showTwin().openScenario(path);
    } else if (fileSuffix(path) == Project::kSuffix || isProjectFile(path)) {
        files_.open(path);
    } else {
        showData().open(path);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (closing_ || !document_.modified()) return;
    event->ignore();
    files_.whenSettled([this] {
        closing_ = true;
        autosave_.discardOnExit();
        close();
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (droppedFile(*event->mimeData()).isEmpty() && !event->mimeData()->text().contains('\t'))
        return;
    // Always a copy, or the source might delete what was dragged.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (const QString path = droppedFile(*event->mimeData()); !path.isEmpty()) {
        open(path.toStdString());
    } else {
        showData().openText(event->mimeData()->text());
    }
}

}  // namespace digestwin
