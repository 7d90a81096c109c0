#include "ui/train/train_page.h"

#include <QPushButton>
#include <QStackedWidget>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "studies/forecast/forecast.h"
#include "studies/training_figures.h"
#include "ui/figures/figure_panel.h"
#include "ui/train/results/result_view.h"
#include "ui/widgets/controls.h"

namespace digestwin {

TrainPage::TrainPage(Document& document)
    : document_(document),
      form_(new TrainForm(document)),
      train_(makeButton(tr("Train"), "primary")),
      cancel_(makeButton(tr("Cancel"))),
      progress_(new Progress(tr("Progress"))),
      message_(new Message("Training message")),
      stale_(new Message("Stale result")),
      views_(new QStackedWidget),

      lossView_(new FigurePanel("Live loss", Dress::Labelled)) {
    setObjectName("Train page");
    QPushButton* first = makeButton(tr("Train a model"), "primary");
    emptyView_ = makeEmptyView(
        tr("Learn to predict the gas, from the twin or from your plant's log."), first);
    train_->setShortcut(Qt::CTRL | Qt::Key_Return);
    cancel_->setShortcut(Qt::Key_Escape);
    for (QWidget* view : std::initializer_list<QWidget*>{emptyView_, lossView_})
        views_->addWidget(view);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(train_, 1);
    buttons->addWidget(cancel_);
    auto* footer = new QVBoxLayout;

    footer->addWidget(message_);
    footer->addWidget(progress_);
    footer->addLayout(buttons);

    auto* right = new QWidget;
    auto* stage = new QVBoxLayout(right);
    stage->setContentsMargins(0, 8, 8, 8);
    stage->addWidget(stale_);
    stage->addWidget(views_, 1);
    layOutPage(*this, makeSidebar(form_, footer), right);

    for (const QPushButton* button : {train_, first})
        connect(button, &QPushButton::clicked, this, &TrainPage::train);
    connect(form_, &TrainForm::logWanted, this, &TrainPage::logWanted);
    connect(&document, &Document::replaced, this, [this] {
        job_.abandon();
        result_.reset();
        message_->dismiss();
        showState();
    });
    connect(cancel_, &QPushButton::clicked, this, [this] { job_.cancel(); });
    connect(form_, &TrainForm::changed, this, [this] {
        ++formVersion_;
        showState();
    });
    // Losses come by the thousand, so they are gathered, and drawn ten times a second.
    lossTimer_.setInterval(100);
    lossTimer_.setSingleShot(true);
    connect(&lossTimer_, &QTimer::timeout, this,
            [this] { lossView_->setFigure(lossFigure(losses_, lossUnit_, lossSynthetic_)); });
    showState();
}

void TrainPage::presentStored(std::shared_ptr<const TrainingResult> result) {
    if (job_.running()) {
        message_->showError(tr("A stored run can be opened once this training has ended."));
        return;
    }
    runVersion_ = formVersion_;
    accept(std::move(result));
}

void TrainPage::train() {
    // A shortcut leaves the focus in a field, whose text would not yet count.
    train_->setFocus();
    message_->attempt([this] { start(form_->request()); });
}

void TrainPage::start(TrainingRequest request) {
    const auto* forecast = std::get_if<ForecastOptions>(&request);
    lossUnit_ = forecast != nullptr ? forecast->unit : kSurrogateUnit;
    lossSynthetic_ = forecast == nullptr || forecast->log.table.synthetic;
    losses_.clear();
    lossView_->setFigure(lossFigure(losses_, lossUnit_, lossSynthetic_));
    progress_->report(tr("Starting"), 0);
    runVersion_ = formVersion_;
    previewing_ = false;
    QTimer::singleShot(20, this, [this] { resultView(); });

    job_.start(
        [this, request = std::move(request)](const Job::Link& link) {
            TrainingResult result = runTraining(request, link);
            const bool completed = result.outcome == Outcome::Completed;
            return std::pair(completed ? std::optional(recordOf(result)) : std::nullopt,
                             std::move(result));
        },
        [this](const auto& finished) {
            if (finished->first) {
                document_.addRun(*finished->first);
                accept({finished, &finished->second});
                return;
            }
            message_->showNote(tr("Cancelled."));
            showState();
        },
        [this](const QString& message) {
            message_->showError(message);
            showState();
        });
    showState();
}

TrainingResult TrainPage::runTraining(const TrainingRequest& request, const Job::Link& link) {
    Monitor monitor = link.monitor(progress_->reporter());
    monitor.onLoss = [&](const Loss& loss) {
        link.post([this, loss] {
            losses_.push_back(loss);
            if (!lossTimer_.isActive()) lossTimer_.start();
        });
    };
    if (const auto* options = std::get_if<ForecastOptions>(&request))
        return trainForecast(*options, monitor);
    SurrogateOptions options = std::get<SurrogateOptions>(request);
    options.onPreview = [&](const TrainingResult& soFar) {
        link.post([this, copy = std::make_shared<const TrainingResult>(soFar)] {
            previewing_ = true;
            accept(copy);
        });
    };
    return trainSurrogate(options, monitor);
}

ResultView& TrainPage::resultView() {
    if (resultView_ == nullptr) views_->addWidget(resultView_ = new ResultView(document_));
    return *resultView_;
}

void TrainPage::accept(std::shared_ptr<const TrainingResult> result) {
    result_ = std::move(result);
    resultVersion_ = runVersion_;
    resultView().present(result_);
    showState();
}

void TrainPage::showState() {
    const bool running = job_.running();
    const bool hadFocus = train_->hasFocus() || cancel_->hasFocus();
    train_->setEnabled(!running);
    cancel_->setEnabled(running);
    if (hadFocus) (running ? cancel_ : train_)->setFocus();
    progress_->setVisible(running);
    QWidget* view = result_ ? resultView_ : emptyView_;
    if (running && !previewing_) view = lossView_;
    views_->setCurrentWidget(view);
    stale_->showError(
        view == resultView_ && resultVersion_ != formVersion_
            ? tr("The data or settings have changed since this result. Press Train to renew it.")
            : QString());
}

}  // namespace digestwin
