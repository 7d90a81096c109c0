#include "ui/train/train_page.h"

#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "studies/forecast.h"
#include "studies/training_figures.h"
#include "ui/figures/figure_panel.h"
#include "ui/train/result_view.h"
#include "ui/widgets/controls.h"

namespace digestwin {

TrainPage::TrainPage(const Document& document)
    : form_(new TrainForm(document)),
      train_(makeButton(tr("Train"), "primary")),
      cancel_(makeButton(tr("Cancel"))),
      progress_(new QProgressBar),
      message_(new Message("Training message")),
      stale_(new Message("Stale result")),
      views_(new QStackedWidget),
      emptyView_(makeEmptyView()),
      lossView_(new FigurePanel("Live loss", Dress::Labelled)),
      resultView_(new ResultView) {
    setObjectName("Train page");
    setName(*progress_, tr("Progress"));
    train_->setShortcut(Qt::CTRL | Qt::Key_Return);
    cancel_->setShortcut(Qt::Key_Escape);
    for (QWidget* view : std::initializer_list<QWidget*>{emptyView_, lossView_, resultView_})
        views_->addWidget(view);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(train_, 1);
    buttons->addWidget(cancel_);
    auto* footer = new QVBoxLayout;
    footer->setContentsMargins(9, 0, 9, 8);
    footer->addWidget(message_);
    footer->addWidget(progress_);
    footer->addLayout(buttons);
    auto* left = new QWidget;
    auto* side = new QVBoxLayout(left);
    side->setContentsMargins({});
    side->addWidget(makeSidebar(form_), 1);
    side->addLayout(footer);
    auto* right = new QWidget;
    auto* stage = new QVBoxLayout(right);
    stage->setContentsMargins(0, 8, 8, 8);
    stage->addWidget(stale_);
    stage->addWidget(views_, 1);
    layOutPage(*this, left, right);

    connect(train_, &QPushButton::clicked, this, &TrainPage::train);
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

QWidget* TrainPage::makeEmptyView() const {
    QPushButton* button = makeButton(tr("Train a model"), "primary");
    connect(button, &QPushButton::clicked, this, &TrainPage::train);
    auto* view = new QWidget;
    auto* layout = new QVBoxLayout(view);
    layout->setSpacing(14);
    layout->addStretch();
    layout->addWidget(
        makeLabel(tr("Learn to predict the gas, from the twin or from your plant's log.")), 0,
        Qt::AlignCenter);
    layout->addWidget(button, 0, Qt::AlignCenter);
    layout->addStretch();
    return view;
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
    progress_->setValue(0);
    runVersion_ = formVersion_;
    previewing_ = false;

    job_.start(
        [this, request = std::move(request)](const Job::Link& link) {
            const Monitor monitor = monitorFor(link);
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
        },
        [this](const std::shared_ptr<const TrainingResult>& result) {
            if (result->outcome == Outcome::Completed) {
                accept(result);
                return;
            }
            message_->showNote(previewing_ ? tr("Cancelled. SHAP covers the days explained so far.")
                                           : tr("Cancelled."));
            showState();
        },
        [this](const QString& message) {
            message_->showError(message);
            showState();
        });
    showState();
}

Monitor TrainPage::monitorFor(const Job::Link& link) {
    return {.stop = link.stop(),
            .onProgress =
                [this, link](const std::string& stage, double fraction) {
                    link.post([this, stage, fraction] {
                        progress_->setFormat(toQString(stage) + " %p %");
                        progress_->setValue(qRound(100 * fraction));
                    });
                },
            .onLoss =
                [this, link](const Loss& loss) {
                    link.post([this, loss] {
                        losses_.push_back(loss);
                        if (!lossTimer_.isActive()) lossTimer_.start();
                    });
                }};
}

void TrainPage::accept(std::shared_ptr<const TrainingResult> result) {
    result_ = std::move(result);
    resultVersion_ = runVersion_;
    resultView_->present(result_);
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
