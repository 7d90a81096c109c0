#include "ui/plan/plan_page.h"

#include <ranges>

#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>

#include "core/qt_text.h"
#include "studies/forecast/forecast.h"
#include "ui/plan/batch_view.h"
#include "ui/plan/library_view.h"
#include "ui/plan/plan_view.h"
#include "ui/plan/user_library.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/lazy_tabs.h"

namespace digestwin {

PlanPage::PlanPage(Document& document)
    : document_(document),
      model_(makeChoice(tr("Planning model"))),
      log_(makeChoice(tr("Planning log"))),
      days_(new Unwheeled<QSpinBox>),
      train_(makeButton(tr("Train a new model"))),
      cancel_(makeButton(tr("Cancel"))),
      progress_(new Progress(tr("Planning progress"))),
      message_(new Message("Planning message")),
      views_(new QStackedWidget),
      view_(new PlanView) {
    setObjectName("Plan page");
    setName(*days_, tr("Days to plan"));
    days_->setRange(7, 30);
    days_->setValue(14);
    days_->setToolTip(tr("The horizon of a new model"));
    model_->setPlaceholderText(tr("None yet"));
    log_->setPlaceholderText(tr("None yet"));
    log_->setToolTip(tr("A new model learns from it. A stored one takes its new rows"));
    QPushButton* first = makeButton(tr("Start planning"), "primary");
    views_->addWidget(makeEmptyView(
        tr("Learn how your plant's gas follows its feed, and find the feed that meets a demand."),
        first));
    views_->addWidget(view_);

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    QFormLayout* form = makeForm();
    form->addRow(tr("Log"), log_);
    form->addRow(tr("Model"), model_);
    form->addRow(tr("Days"), days_);
    layout->addLayout(form);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{train_, progress_, cancel_, message_, view_->controls()})
        layout->addWidget(widget);
    layout->addStretch();
    layOutPage(*this, makeSidebar(content), views_);

    for (const QPushButton* button : {train_, first})
        connect(button, &QPushButton::clicked, this, &PlanPage::train);
    connect(cancel_, &QPushButton::clicked, this, [this] {
        job_.abandon();
        showState();
    });
    for (const QComboBox* choice : {model_, log_})
        connect(choice, &QComboBox::activated, this, &PlanPage::openModel);
    connect(&document, &Document::replaced, cancel_, &QPushButton::click);
    connect(&document, &Document::runsChanged, this, &PlanPage::listModels);
    connect(&document, &Document::logsChanged, this, &PlanPage::listModels);
    openModel();
}

void PlanPage::showEvent(QShowEvent* /*event*/) {
    listModels();
}

void PlanPage::listModels() {
    if (!isVisible()) return;
    const Project& project = document_.project();
    QStringList logs;
    for (const auto& log : project.logs | std::views::reverse) logs << toQString(log->name());
    std::vector<RunRecord> runs;
    std::ranges::copy_if(project.runs | std::views::reverse, std::back_inserter(runs),
                         [](const RunRecord& run) {
                             return run.study() == "forecast" && Planner::suits(run.summary());
                         });
    const bool same = std::ranges::equal(runs, runs_, {}, &RunRecord::node, &RunRecord::node) &&
                      project.logs == logs_;
    if (same) return;

    runs_ = std::move(runs);
    if (logs_ != project.logs) {
        logs_ = project.logs;
        log_->clear();
        log_->addItems(logs);
        log_->setCurrentIndex(0);
    }

    model_->clear();
    for (const RunRecord& run : runs_)
        model_->addItem(tr("Run %1: %2").arg(run.number).arg(toQString(run.title())));
    model_->setCurrentIndex(0);
    openModel();
}

void PlanPage::openModel() {
    job_.abandon();
    views_->setCurrentIndex(0);
    view_->controls()->hide();
    if (model_->currentIndex() < 0) {
        showState();
        return;
    }
    const RunRecord& run = runs_.at(model_->currentIndex());
    const std::shared_ptr<const InputFile> newer =
        log_->currentIndex() < 0 ? nullptr : *(logs_.rbegin() + log_->currentIndex());

    job_.start(
        [run, newer, reporter = progress_->reporter()](const Job::Link& link) {
            const bool same = newer && run.source && newer->source->hash() == run.source->hash();
            return Planner(FittedForecast(run.trainingResult()), same ? nullptr : newer,
                           link.monitor(reporter));
        },
        [this](const std::shared_ptr<const Planner>& planner) {
            view_->setPlanner(planner);
            views_->setCurrentWidget(view_);
            view_->controls()->show();
            showState();
        },
        [this](const QString& message) { showState(message); });
    showState();
}

void PlanPage::train() {
    if (log_->currentIndex() < 0) {
        Q_EMIT logWanted();
        return;
    }
    message_->attempt([this] {
        job_.start(
            [options = planningOptionsFor(**(logs_.rbegin() + log_->currentIndex()), days_->value(),
                                          userLibrary()),
             reporter = progress_->reporter()](const Job::Link& link) {
                const TrainingResult result = trainForecast(options, link.monitor(reporter));
                return result.outcome == Outcome::Completed ? std::optional(recordOf(result))
                                                            : std::nullopt;
            },
            [this](const auto& record) {
                showState();
                if (*record) document_.addRun(**record);
            },
            [this](const QString& message) { showState(message); });
        showState();
    });
}

void PlanPage::showState(const QString& error) {
    message_->showError(error);
    progress_->report(tr("Starting"), 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{progress_, cancel_})
        widget->setVisible(job_.running());
    train_->setEnabled(!job_.running());
    views_->setEnabled(!job_.running());
}

QWidget* makeFeedPage(PlanPage* plan) {
    auto* tabs = new LazyTabs(QObject::tr("Feed tabs"));
    tabs->setPage(QObject::tr("Plan"), [plan] { return plan; });
    tabs->setPage(QObject::tr("Feedstocks"), [] { return new LibraryView; });
    tabs->setPage(QObject::tr("Batch tests"), [] { return new BatchView; });
    return tabs;
}

}  // namespace digestwin
