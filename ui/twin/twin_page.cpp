#include "ui/twin/twin_page.h"

#include <QAction>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "studies/twin/slider_edit.h"
#include "studies/twin/synthetic_log.h"
#include "ui/twin/parameter_browser.h"
#include "ui/twin/plot_grid.h"
#include "ui/twin/run_tables.h"
#include "ui/twin/scenario_form.h"
#include "ui/twin/tanks_view.h"
#include "ui/twin/transport.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/settings_dialog.h"

namespace digestwin {
namespace {

QString statusOf(const SimulationResult& result, const SimulationResult* pinned) {
    const double mean = result.meanMethaneNlPerDay();
    QString text =
        QObject::tr("Synthetic data. Mean methane %1").arg(toQString(formatQuantity(mean, "NL/d")));
    if (pinned != nullptr && pinned->meanMethaneNlPerDay() > 0) {
        text +=
            QObject::tr(", %1 % against the pinned run")
                .arg(QString::asprintf("%+.2f", 100 * (mean / pinned->meanMethaneNlPerDay() - 1)));
    }
    return text + ". " + toQString(joined(result.notes, " "));
}

}  // namespace

TwinPage::TwinPage(Document& document)
    : document_(document),
      live_(document),
      form_(new ScenarioForm(document)),
      parameters_(new ParameterBrowser(std::bind_front(&TwinPage::editParameter, this),
                                       std::bind_front(&TwinPage::stateOf, this))),
      transport_(new Transport),
      pin_(makeButton(tr("Pin run"))),
      difference_(makeButton(tr("Difference"))),
      tanks_(new TanksView),
      plots_(new PlotGrid),
      tables_(new RunTables(document)),
      status_(makeLabel()) {
    setObjectName("Twin page");
    auto* side = new QWidget;
    auto* sideLayout = new QVBoxLayout(side);
    sideLayout->addWidget(form_);
    sideLayout->addWidget(parameters_);
    sideLayout->addStretch();

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(plots_);
    splitter->addWidget(tables_);
    splitter->setStretchFactor(0, 1);
    splitter->setCollapsible(0, false);
    splitter->setSizes({400, tables_->wantedHeight()});
    connect(tables_, &QTabWidget::currentChanged, this, [this, splitter] {
        splitter->setSizes({splitter->height() - tables_->wantedHeight(), tables_->wantedHeight()});
    });
    status_->setObjectName("Twin status");
    status_->setForegroundRole(QPalette::PlaceholderText);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* right = new QWidget;
    auto* stage = new QVBoxLayout(right);
    stage->setSpacing(6);
    stage->setContentsMargins(0, 8, 8, 4);
    stage->addLayout(makeTopBar());
    stage->addWidget(tanks_);
    stage->addWidget(splitter, 1);
    QPushButton* keep = makeButton(tr("Keep run"));
    keep->setToolTip(tr("Store this run in the project, to compare or repeat it on the Runs page"));
    connect(keep, &QPushButton::clicked, this, &TwinPage::keepRun);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(status_, 1);
    QPushButton* log = makeButton(tr("Synthetic log…"));
    log->setToolTip(tr("Make a noisy plant log of this scenario, to try the forecasts on"));
    connect(log, &QPushButton::clicked, this, &TwinPage::askForLog);
    bottom->addWidget(log);
    bottom->addWidget(keep);
    stage->addLayout(bottom);
    layOutPage(*this, makeSidebar(side), right);

    connect(&document, &Document::changed, this, &TwinPage::showParameters);
    connect(&document, &Document::replaced, this, [this] {
        keeping_.abandon();
        transport_->setPlaying(false);
        pin_->setChecked(false);
    });
    connect(&live_, &LiveRun::finished, this, &TwinPage::showRun);
    connect(&live_, &LiveRun::failed, status_, &QLabel::setText);
    connect(&live_, &LiveRun::lagging, this,
            [this] { status_->setText(tr("Simulating… The plots are older than the sliders.")); });
    connect(transport_, &Transport::changed, this, [this] {
        showParameters();
        showDay();
        plots_->bringIntoView(transport_->day());
    });
    connect(parameters_, &ParameterBrowser::draggingChanged, plots_, &PlotGrid::holdAxes);
    connect(tables_, &RunTables::dayChosen, this, [this](int day) {
        transport_->setDay(day);
        transport_->setPlaying(false);
    });
    transport_->setLastDay(document.scenario().days());
    showParameters();
}

QLayout* TwinPage::makeTopBar() {
    pin_->setCheckable(true);
    pin_->setToolTip(tr("Keep this run, to compare later ones with"));
    difference_->setCheckable(true);
    difference_->setEnabled(false);
    difference_->setToolTip(tr("Plot this run less the pinned one"));
    connect(pin_, &QPushButton::toggled, this, [this](bool pinning) {
        pinned_ = pinning ? live_.result() : nullptr;
        difference_->setEnabled(pinning);
        difference_->setChecked(false);
        showRun();
    });
    connect(difference_, &QPushButton::toggled, this, &TwinPage::showRun);

    QToolButton* undo = makeIconButton(tr("Undo"), "undo");
    QToolButton* redo = makeIconButton(tr("Redo"), "redo");
    const QUndoStack* history = &document_.history();
    connect(undo, &QToolButton::clicked, history, &QUndoStack::undo);
    connect(redo, &QToolButton::clicked, history, &QUndoStack::redo);
    connect(history, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(history, &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);

    auto* bar = new QHBoxLayout;
    bar->addWidget(transport_, 1);
    bar->addWidget(pin_);
    bar->addWidget(difference_);
    for (QToolButton* button : {undo, redo}) {
        button->setIconSize({18, 18});
        button->setEnabled(false);
        bar->addWidget(button);
    }
    return bar;
}

void TwinPage::editParameter(const std::string& key, double value, bool continues) {
    Scenario next = document_.scenario();
    if (!continues) dragDay_ = transport_->day();
    if (transport_->playing()) {
        next.schedule.add({static_cast<double>(dragDay_), key, value});
    } else {
        setValueAfter(next, key, dragDay_, value);
    }
    document_.edit(tr("Change %1").arg(toQString(key)), std::move(next), continues);
}

ParameterState TwinPage::stateOf(const Parameter& parameter) const {
    const Scenario& scenario = document_.scenario();
    const int day = transport_->day();
    ParameterState state{scenario.valueAfter(parameter.key, day),
                         document_.loadedParameters()[parameter.key]};
    if (const Event* event = scenario.schedule.inEffect(parameter.key, day)) {
        state.remark =
            tr("Set by the %1 on day %2.").arg(toQString(event->kindName())).arg(event->day);
    }
    if (const std::string reason = scenario.whyUnused(parameter.key); !reason.empty()) {
        state.lockedBecause = tr("It has no effect, as %1.").arg(toQString(reason));
    } else if (parameter.fixedForRun && transport_->playing()) {
        state.lockedBecause = tr("It cannot change in the middle of a run. Pause to change it.");
    }
    return state;
}

void TwinPage::showParameters() {
    form_->setEnabled(!transport_->playing());
    parameters_->refresh(*document_.scenario().model);
}

void TwinPage::showRun() {
    const auto& result = live_.result();
    if (!result) return;
    plots_->present(result, pinned_, difference_->isChecked());
    tables_->present(result);
    status_->setText(statusOf(*result, pinned_.get()));
    transport_->setLastDay(result->scenario.days());
    showDay();
}

void TwinPage::showDay() {
    if (!live_.result()) return;
    tanks_->present(live_.result(), transport_->day());
    plots_->setPlayhead(transport_->day(), transport_->playing());
    tables_->setPlayhead(transport_->day(), transport_->playing());
}

void TwinPage::openScenario(const std::string& path) {
    transport_->setPlaying(false);
    form_->openScenario(path);
}

void TwinPage::keepRun() {
    if (keeping_.running()) return;
    keeping_.start([scenario = document_.scenario()](
                       const Job::Link&) { return recordOf(simulate(scenario)); },
                   [this](const std::shared_ptr<const RunRecord>& run) {
                       status_->setText(tr("Kept as run %1.").arg(document_.addRun(*run)));
                   },
                   [this](const QString& message) { showFailure(this, tr("Keep run"), message); });
}

void TwinPage::askForLog() {
    const auto save = [this](const ParameterSet& settings) {
        askToSave(this, tr("Synthetic log"), {tr("CSV table (*.csv)")}, "synthetic-log",
                  [this, settings](const std::string& path) {
                      const Scenario& scenario = document_.scenario();
                      if (scenario.recordedFeed) requireDistinct(path, scenario.recordedFeed->path);
                      status_->setText(tr("Making the log…"));
                      exporting_.start(
                          [=](const Job::Link&) {
                              writeFile(path, syntheticLogOf(scenario, settings));
                              return toQString(path);
                          },
                          [this](const std::shared_ptr<const QString>& file) {
                              status_->setText(tr("Saved the log to %1.").arg(*file));
                              Q_EMIT logMade(*file);
                          },
                          [this](const QString& message) {
                              showFailure(this, tr("Synthetic log"), message);
                          });
                  });
    };
    askForSettings(this, tr("Synthetic log"),
                   tr("A log of this scenario as a plant would keep it, labelled synthetic. It "
                      "opens on the Data page."),
                   tr("Save the log…"), ParameterSet(syntheticLogParameters()),
                   // The file dialog opens once this one has closed.
                   [this, save](const ParameterSet& settings) {
                       QTimer::singleShot(0, this, [=] { save(settings); });
                   });
}

void TwinPage::askToExportRun() {
    askToSave(
        this, tr("Export run"), {tr("CSV table (*.csv)"), tr("HDF5 file (*.h5)")}, "run",
        [this](const std::string& path) {
            requireRunFile(document_.scenario(), path);
            // Solved afresh, so that the file is never older than the sliders. It is not
            // cancelled: closing the window waits for the file.
            exporting_.start(
                [scenario = document_.scenario(), path](const Job::Link&) {
                    const SimulationResult result = simulate(scenario);
                    saveRun(result, path);
                    return result.run.days;
                },
                [this, path](const std::shared_ptr<const int>& days) {
                    status_->setText(tr("Saved %1 days to %2.").arg(*days).arg(toQString(path)));
                },
                [this](const QString& message) { showFailure(this, tr("Export run"), message); });
        });
}

}  // namespace digestwin
