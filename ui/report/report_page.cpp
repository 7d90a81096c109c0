#include "ui/report/report_page.h"

#include <algorithm>

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

#include "core/files.h"
#include "core/qt_text.h"
#include "ui/figures/export_dialog.h"
#include "ui/report/pages_view.h"
#include "ui/report/report_files.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/progress_dialog.h"

namespace digestwin {

struct ReportPage::Draft {
    std::vector<std::shared_ptr<const Chapter>> chapters;
    Report report;
    ReportPages pages;
};

namespace {

constexpr int kRunRole = Qt::UserRole;
constexpr int kPartRole = Qt::UserRole + 1;

QPlainTextEdit* makeNoteField(const QString& name, const QString& hint) {
    auto* field = new QPlainTextEdit;
    setName(*field, name);
    field->setPlaceholderText(hint);
    field->setTabChangesFocus(true);
    field->setFixedHeight(4 * field->fontMetrics().height() + 8);
    return field;
}

QTreeWidgetItem* makeItem(const QString& text, int run, const std::string& part, bool chosen) {
    auto* item = new QTreeWidgetItem({text});
    item->setToolTip(0, plainToolTip(text));
    item->setData(0, kRunRole, run);
    item->setData(0, kPartRole, toQString(part));
    item->setCheckState(0, chosen ? Qt::Checked : Qt::Unchecked);
    return item;
}

int runOf(const QTreeWidgetItem& item) {
    return item.data(0, kRunRole).toInt();
}

}  // namespace

ReportPage::ReportPage(Document& document)
    : document_(document),
      title_(new QLineEdit),
      paper_(makeChoice(tr("Paper"), {tr("A4"), tr("US Letter")})),
      notes_(makeNoteField(tr("Report notes"), tr("They open the report"))),
      contents_(new QTreeWidget),
      runNote_(makeNoteField(tr("Note on the run"), {})),
      message_(new Message("Report message")),
      progress_(new Progress(tr("Report progress"))),
      preview_(new PagesView) {
    setObjectName("Report page");
    QWidget* form = makeChoices();
    layOutPage(*this, makeSidebar(form, makeButtons()), preview_);
    pause_.setSingleShot(true);
    pause_.setInterval(250);
    connect(&pause_, &QTimer::timeout, this, &ReportPage::compose);

    connect(&document, &Document::replaced, this, [this] {
        chapters_.clear();
        waiting_.clear();
        showPlan();
    });
    connect(&document, &Document::changed, this, [this] {
        chapters_.erase(ReportPlan::kTwin);
        outdate();
    });
    connect(&document, &Document::runsChanged, this, [this] {
        // A new run may be given the number of a deleted one.
        std::erase_if(chapters_, [this](const auto& read) {
            return std::ranges::count(document_.project().runs, read.first, &RunRecord::number) ==
                   0;
        });
        showRuns();
        outdate();
    });
    showPlan();
    showRuns();
}

QWidget* ReportPage::makeChoices() {
    setName(*title_, tr("Report title"));
    title_->setPlaceholderText(Report::kUsualTitle);
    title_->setMaxLength(300);
    setName(*contents_, tr("Report contents"));
    contents_->setHeaderHidden(true);
    auto* sidebar = new QWidget;
    auto* layout = new QVBoxLayout(sidebar);
    QFormLayout* form = makeForm();
    form->addRow(tr("Title"), title_);
    form->addRow(tr("Paper"), paper_);
    form->addRow(tr("Notes"), notes_);
    layout->addLayout(form);
    layout->addWidget(makeLabel(tr("Runs, and their figures and tables"), "section"));
    layout->addWidget(contents_, 1);
    layout->addWidget(runNote_);

    connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
        change([&](ReportPlan& plan) { plan.title = text.toStdString(); });
    });
    connect(paper_, &QComboBox::activated, this, [this](int index) {
        change([&](ReportPlan& plan) { plan.letterPaper = index == 1; });
    });
    connect(notes_, &QPlainTextEdit::textChanged, this, [this] {
        change([&](ReportPlan& plan) { plan.notes = notes_->toPlainText().toStdString(); });
    });
    connect(runNote_, &QPlainTextEdit::textChanged, this, [this] {
        change([&](ReportPlan& plan) {
            plan.chapters[runOf(*contents_->currentItem())].note =
                runNote_->toPlainText().toStdString();
        });
    });
    connect(contents_, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        change([&](ReportPlan& plan) {
            plan.chapters[runOf(*item)].chosen[item->data(0, kPartRole).toString().toStdString()] =
                item->checkState(0) == Qt::Checked;
        });
    });
    connect(contents_, &QTreeWidget::currentItemChanged, this, &ReportPage::showRunNote);
    return sidebar;
}

QLayout* ReportPage::makeButtons() {
    QPushButton* pdf = makeButton(tr("Write PDF…"), "primary");
    QPushButton* html = makeButton(tr("Write HTML…"));
    QPushButton* figures = makeButton(tr("Export figures…"));
    html->setToolTip(tr("One file that needs no other"));
    figures->setToolTip(tr("Write all figures of the chosen runs into a folder"));
    connect(pdf, &QPushButton::clicked, this, [this] { askToWrite(tr("PDF document (*.pdf)")); });
    connect(html, &QPushButton::clicked, this, [this] { askToWrite(tr("Web page (*.html)")); });
    connect(figures, &QPushButton::clicked, this, [this] {
        withDraft([this](const Draft& draft) { askToExportAll(this, figuresOf(draft.chapters)); });
    });
    auto* grid = new QGridLayout;
    grid->addWidget(message_, 0, 0, 1, 2);
    grid->addWidget(progress_, 1, 0, 1, 2);
    grid->addWidget(pdf, 2, 0, 1, 2);
    grid->addWidget(html, 3, 0);
    grid->addWidget(figures, 3, 1);
    return grid;
}

void ReportPage::showEvent(QShowEvent* /*event*/) {
    if (stale_) compose();
}

void ReportPage::showPlan() {
    const ReportPlan& plan = document_.project().report;
    const QSignalBlocker blocker(notes_);
    title_->setText(toQString(plan.title));
    paper_->setCurrentIndex(plan.letterPaper ? 1 : 0);
    notes_->setPlainText(toQString(plan.notes));
}

void ReportPage::showRuns() {
    const Project& project = document_.project();
    const std::vector<int> reported = reportedRuns(project);
    const auto add = [&](int run, const QString& text) {
        QTreeWidgetItem* item =
            makeItem(text, run, ReportPlan::kWhole, std::ranges::count(reported, run) > 0);
        contents_->addTopLevelItem(item);
        showParts(*item);
    };
    contents_->clear();
    add(ReportPlan::kTwin, tr("The twin as it stands"));
    for (const RunRecord& run : project.runs)
        add(run.number, QString("%1: %2").arg(run.number).arg(toQString(run.title())));
    contents_->setCurrentItem(contents_->topLevelItem(contents_->topLevelItemCount() - 1));
}

void ReportPage::showParts(QTreeWidgetItem& run) {
    const int number = runOf(run);
    if (!chapters_.contains(number)) return;
    qDeleteAll(run.takeChildren());
    for (const Chapter::Part& part : chapters_.at(number)->parts) {
        const QString kind =
            std::array{QString(), tr("Table: "), tr("Figure: ")}.at(part.content.index());
        run.addChild(makeItem(kind + toQString(part.title), number, part.id,
                              document_.project().report.chooses(number, part.id, part.usual)));
    }
    if (&run == contents_->currentItem()) run.setExpanded(true);
}

void ReportPage::showRunNote() {
    const QTreeWidgetItem* item = contents_->currentItem();
    runNote_->setEnabled(item != nullptr);
    if (item == nullptr) return;
    const QSignalBlocker blocker(runNote_);
    runNote_->setPlainText(toQString(document_.project().report.noteOn(runOf(*item))));
    runNote_->setPlaceholderText(runOf(*item) == ReportPlan::kTwin
                                     ? tr("A note on the twin")
                                     : tr("A note on run %1").arg(runOf(*item)));
}

void ReportPage::change(const std::function<void(ReportPlan&)>& edit) {
    ReportPlan plan = document_.project().report;
    edit(plan);
    document_.planReport(std::move(plan));
    outdate();
}

void ReportPage::outdate() {
    stale_ = true;
    job_.abandon();
    progress_->hide();
    if (isVisible() || !waiting_.empty()) pause_.start();
}

void ReportPage::compose() {
    stale_ = false;
    pause_.stop();
    const auto keep = [this](const std::shared_ptr<const Chapter>& chapter) {
        chapters_[chapter->run] = chapter;
        for (int row = 0; row < contents_->topLevelItemCount(); ++row) {
            if (runOf(*contents_->topLevelItem(row)) == chapter->run)
                showParts(*contents_->topLevelItem(row));
        }
    };
    const auto finish = [this](std::shared_ptr<const Draft> draft) {
        draft_ = std::move(draft);
        progress_->hide();
        preview_->present(draft_ ? std::shared_ptr<const ReportPages>(draft_, &draft_->pages)
                                 : nullptr);
        for (auto& action : std::exchange(waiting_, {})) withDraft(std::move(action));
    };
    job_.start(
        [project = document_.project(), read = chapters_, keep,
         reporter = progress_->reporter()](const Job::Link& link) {
            const Monitor monitor = link.monitor(reporter);
            const std::vector<int> runs = reportedRuns(project);
            std::vector<std::shared_ptr<const Chapter>> chapters;
            for (const int run : runs) {
                if (read.contains(run)) {
                    chapters.push_back(read.at(run));
                    continue;
                }
                monitor.report("Reading the runs", static_cast<double>(chapters.size()) /
                                                       static_cast<double>(runs.size()));
                chapters.push_back(
                    std::make_shared<const Chapter>(chapterOf(project, run, monitor.silent())));
                link.post([keep, chapter = chapters.back()] { keep(chapter); });
            }
            Report report = composeReport(project.report, chapters);
            ReportPages pages(report, monitor);
            return Draft{std::move(chapters), std::move(report), std::move(pages)};
        },
        [this, finish](const std::shared_ptr<const Draft>& draft) {
            message_->showNote(tr("Pages: %1").arg(draft->pages.count()));
            finish(draft);
        },
        [this, finish](const QString& message) {
            message_->showError(message);
            finish(nullptr);
        });
}

void ReportPage::withDraft(std::function<void(const Draft&)> action) {
    if (!upToDate()) {
        waiting_.push_back(std::move(action));
        message_->showNote(tr("That will follow once the pages are ready."));
        if (stale_) compose();
    } else if (const auto draft = draft_) {
        message_->attempt([&] { action(*draft); });
    }
}

void ReportPage::askToWrite(const QString& filter) {
    if (upToDate() && !draft_) return;  // The message says why.
    askToSave(this, tr("Write the report"), {filter}, "report", [this](const std::string& path) {
        requireReportFile(path);
        const auto write = [this, path](const Draft& draft) {
            if (runWithProgress(this, [&](const Monitor& monitor) {
                    writeFile(path, fileOf(draft.report, fileSuffix(path), monitor));
                }))
                message_->showNote(tr("Wrote %1.").arg(toQString(fileName(path))));
        };
        // Queued, so that the file dialog is gone first.
        QMetaObject::invokeMethod(this, [this, write] { withDraft(write); }, Qt::QueuedConnection);
    });
}

}  // namespace digestwin
