#include "ui/runs/runs_page.h"

#include <QDateTime>
#include <QPushButton>
#include <QStackedWidget>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "studies/project/comparison.h"
#include "studies/project/rerun.h"
#include "studies/report/report.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text_table.h"

namespace digestwin {

RunsPage::RunsPage(Document& document)
    : document_(document),
      views_(new QStackedWidget),
      runs_(new TextTable(tr("Runs"))),
      open_(makeButton(tr("Open run"), "primary")),
      rerun_(makeButton(tr("Rerun"))),
      delete_(makeButton(tr("Delete"))),
      cancel_(makeButton(tr("Cancel"))),
      progress_(new Progress(tr("Rerun progress"))),
      message_(new Message("Runs message")),
      plot_(new FigurePanel("comparison", Dress::Labelled)),
      comparison_(new TextTable(tr("Comparison"))) {
    setObjectName("Runs page");
    runs_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    runs_->setHeadings({tr("Run"), tr("Made"), tr("Study"), tr("What"), tr("Result")},
                       {6, 17, 11, 70});
    auto* below = new QHBoxLayout;
    below->addWidget(plot_, 3);
    below->addWidget(comparison_, 2);
    auto* list = new QWidget;
    auto* rows = new QVBoxLayout(list);
    rows->addWidget(runs_, 2);
    rows->addLayout(makeButtons());
    rows->addWidget(message_);
    rows->addLayout(below, 3);

    QPushButton* twin = makeButton(tr("Go to the twin"), "primary");
    views_->addWidget(makeEmptyView(tr("Each model that you train, and each run that you keep on "
                                       "the Twin page, is listed here."),
                                    twin));
    views_->addWidget(list);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(views_);

    connect(twin, &QPushButton::clicked, this, &RunsPage::twinWanted);
    connect(runs_, &TextTable::chosenRowsChanged, this, &RunsPage::showChosen);
    connect(&document, &Document::runsChanged, this, &RunsPage::showRuns);
    connect(&document, &Document::replaced, this, [this] {
        working_.abandon();
        finish({}, false);
    });
    showRuns();
}

QLayout* RunsPage::makeButtons() {
    open_->setToolTip(
        tr("Show a study's results on its page, or load a run's scenario into the twin"));
    rerun_->setToolTip(tr("Repeat it from its manifest, and check that the numbers are the same"));
    QLabel* hint = makeLabel(tr("Hold Ctrl to select several runs and compare them."));
    hint->setForegroundRole(QPalette::PlaceholderText);
    auto* row = new QHBoxLayout;
    for (QPushButton* button : {open_, rerun_, delete_, cancel_}) row->addWidget(button);
    row->addWidget(progress_, 1);
    row->addStretch();
    row->addWidget(hint);
    connect(open_, &QPushButton::clicked, this, &RunsPage::open);
    connect(rerun_, &QPushButton::clicked, this, &RunsPage::repeat);
    connect(delete_, &QPushButton::clicked, this, &RunsPage::askToDelete);
    connect(cancel_, &QPushButton::clicked, this, [this] { working_.cancel(); });
    return row;
}

std::vector<RunRecord> RunsPage::chosen() const {
    std::vector<RunRecord> runs;
    for (const std::size_t row : runs_->chosenRows())
        runs.push_back(document_.project().runs.at(row));
    return runs;
}

std::vector<Figure> RunsPage::allFigures() const {
    std::vector<std::shared_ptr<const Chapter>> chapters;
    for (const RunRecord& run : chosen())
        chapters.push_back(
            std::make_shared<const Chapter>(chapterOf(document_.project(), run.number)));
    return figuresOf(chapters);
}

void RunsPage::showRuns() {
    const std::vector<RunRecord>& runs = document_.project().runs;
    views_->setCurrentIndex(runs.empty() ? 0 : 1);
    runs_->setRows(runs.size(), [runs](std::size_t row) {
        const RunRecord& run = runs[row];
        const QDateTime made =
            QDateTime::fromString(toQString(run.created()), Qt::ISODate).toLocalTime();
        return TextTable::Row{{std::to_string(run.number),
                               made.toString("yyyy-MM-dd HH:mm").toStdString(), run.study(),
                               run.title(), run.headline()}};
    });
    runs_->selectRow(static_cast<int>(runs.size()) - 1);
}

void RunsPage::showChosen() {
    showButtons();
    comparing_.start(
        [runs = chosen()](const Job::Link&) {
            return std::pair(comparisonRows(runs), comparisonFigure(runs));
        },
        [this](const auto& compared) {
            plot_->setFigure(compared->second);
            plot_->zoomTo(std::nullopt);
            comparison_->setHeadings(compared->first.front(), 16);
            comparison_->setColumnWidth(0, fontMetrics().horizontalAdvance('0') * 23);
            comparison_->setRows(compared->first.size() - 1, [compared](std::size_t row) {
                return TextTable::Row{compared->first[row + 1]};
            });
        },
        [this](const QString& message) { message_->showError(message); });
}

void RunsPage::showButtons() {
    const std::size_t count = runs_->chosenRows().size();
    for (QPushButton* button : {open_, rerun_})
        button->setEnabled(count == 1 && !working_.running());
    delete_->setEnabled(count > 0);
    cancel_->setVisible(working_.running());
}

void RunsPage::open() {
    const RunRecord run = chosen().at(0);
    if (run.study() == "simulate") {
        message_->attempt([&] {
            if (const auto scenario = run.scenario()) document_.load(*scenario);
            Q_EMIT twinWanted();
        });
        return;
    }
    const auto load = [&](auto read, auto opened) {
        working_.start([run, read](const Job::Link&) { return (run.*read)(); },
                       [this, opened](const auto& result) {
                           finish({}, false);
                           Q_EMIT(this->*opened)(result);
                       },
                       [this](const QString& message) { finish(message, true); });
    };
    if (run.hasFindings()) {
        load(&RunRecord::findings, &RunsPage::findingsOpened);
    } else {
        load(&RunRecord::trainingResult, &RunsPage::trainingOpened);
    }
    showButtons();
}

void RunsPage::repeat() {
    message_->dismiss();
    working_.start(
        [run = chosen().at(0), reporter = progress_->reporter()](const Job::Link& link) {
            return rerun(run, requestOf(run), link.monitor(reporter));
        },
        [this](const std::shared_ptr<const Rerun>& again) {
            // An exact repeat adds nothing to the history.
            if (again->record && !again->same) document_.addRun(*again->record);
            finish(toQString(again->verdict), again->record && !again->same);
        },
        [this](const QString& message) { finish(message, true); });
    showButtons();
}

void RunsPage::askToDelete() {
    const std::vector<RunRecord> runs = chosen();
    askUser(this, tr("Delete runs"),
            tr("Delete the selected runs (%1), with their models? This cannot be undone.")
                .arg(runs.size()),
            {{tr("Cancel")}, {tr("Delete them"), [this, runs] {
                                  for (const RunRecord& run : runs) document_.removeRun(run.number);
                              }}});
}

void RunsPage::finish(const QString& message, bool bad) {
    progress_->hide();
    if (bad) {
        message_->showError(message);
    } else {
        message_->showNote(message);
    }
    showButtons();
}

}  // namespace digestwin
