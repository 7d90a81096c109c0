#include "ui/main_window.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>
#include <QToolBar>

#include "process/scenario_file.h"
#include "studies/scenario_io.h"
#include "ui/theme.h"
#include "ui/train/train_page.h"
#include "ui/twin/twin_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

namespace digestwin {

MainWindow::MainWindow()
    : document_(presetNamed(kOpeningPreset)),
      rail_(new QToolBar),
      pageActions_(new QActionGroup(this)),
      pages_(new QStackedWidget),
      twin_(new TwinPage(document_)) {
    setWindowTitle("Digestwin");
    setWindowIcon(iconNamed("app"));
    setCentralWidget(pages_);
    setContextMenuPolicy(Qt::NoContextMenu);
    rail_->setObjectName("rail");
    rail_->setMovable(false);
    rail_->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    addToolBar(Qt::LeftToolBarArea, rail_);

    addPage(tr("Twin"), "twin", [this] { return twin_; });
    addPage(tr("Train"), "train", [this] { return new TrainPage(document_); });
    addMenus();
    pageActions_->actions().constFirst()->trigger();
    const QSize roomy(1440, 860);
    resize(roomy.boundedTo(screen()->availableSize() - QSize(0, 40)));
    if (size() != roomy) setWindowState(Qt::WindowMaximized);
}

// The pages hold on to the document, so they go first.
MainWindow::~MainWindow() {
    delete pages_;
}

void MainWindow::addPage(const QString& name, const QString& icon,
                         std::function<QWidget*()> build) {
    QAction* action = pageActions_->addAction(iconNamed(icon), name);
    action->setCheckable(true);
    action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(pageActions_->actions().size())));
    rail_->addAction(action);
    setName(*rail_->widgetForAction(action), tr("Show %1").arg(name));
    rail_->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    connect(action, &QAction::triggered, this,
            [this, build = std::move(build), page = static_cast<QWidget*>(nullptr)]() mutable {
                if (page == nullptr) pages_->addWidget(page = build());
                pages_->setCurrentWidget(page);
            });
}

void MainWindow::addMenus() {
    const QStringList scenarios{tr("Scenario (*.toml)")};
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open scenario…"), QKeySequence::Open, this, [this, scenarios] {
        askToOpen(this, tr("Open scenario"), scenarios,
                  [this](const std::string& path) { openScenario(path); });
    });
    file->addAction(tr("&Save scenario as…"), QKeySequence::Save, this, [this, scenarios] {
        askToSave(this, tr("Save scenario"), scenarios, "scenario",
                  [this](const std::string& path) { saveScenario(document_.scenario(), path); });
    });
    file->addAction(tr("&Export run…"), Qt::CTRL | Qt::Key_E, twin_, &TwinPage::askToExportRun);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    QAction* undo = document_.history().createUndoAction(this);
    QAction* redo = document_.history().createRedoAction(this);
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    // What is undone is on the Twin page, and must not change out of sight.
    for (const QAction* step : {undo, redo})
        connect(step, &QAction::triggered, pageActions_->actions().constFirst(), &QAction::trigger);
    menuBar()->addMenu(tr("&Edit"))->addActions({undo, redo});

    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions(pageActions_->actions());
    view->addSeparator();
    QAction* dark = view->addAction(
        tr("&Dark theme"), this, [](bool on) { chooseTheme(on ? Theme::dark() : Theme::light()); });
    dark->setCheckable(true);
    dark->setChecked(&Theme::current() == &Theme::dark());

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Digestwin"), this, [this] {
        QMessageBox::about(
            this, tr("About Digestwin"),
            tr("Digestwin %1, a digital twin for anaerobic digesters.\n\nIt is free software "
               "under the GNU General Public License, version 3, and comes with no warranty.")
                .arg(QApplication::applicationVersion()));
    });
}

void MainWindow::openScenario(const std::string& path) {
    pageActions_->actions().constFirst()->trigger();
    twin_->openScenario(path);
}

}  // namespace digestwin
