#include "ui/train/train_page.h"

#include "studies/forecast/forecast.h"
#include "studies/training_figures.h"
#include "ui/figures/figure_panel.h"
#include "ui/train/results/result_view.h"

namespace digestwin {

TrainPage::TrainPage(Document& document, TrainForm* form)
    : StudyPage(
          document, form,
          {.run = tr("Train"),
           .invitation = tr("Learn to predict the gas, from the twin or from your plant's log."),
           .first = tr("Train a model"),
           .message = "Training message"}),
      form_(form),
      lossView_(new FigurePanel("Live loss", Dress::Labelled)) {
    setObjectName("Train page");
    addView(lossView_);
    connect(form_, &TrainForm::logWanted, this, &TrainPage::logWanted);
    connect(form_, &TrainForm::changed, this, &TrainPage::formChanged);
    connect(&document, &Document::replaced, this, [this] { result_.reset(); });
    // Losses come by the thousand, so they are gathered, and drawn ten times a second.
    lossTimer_.setInterval(100);
    lossTimer_.setSingleShot(true);
    connect(&lossTimer_, &QTimer::timeout, this,
            [this] { lossView_->setFigure(lossFigure(losses_, lossUnit_, lossSynthetic_)); });
}

void TrainPage::presentStored(std::shared_ptr<const TrainingResult> result) {
    if (admitStored()) accept(std::move(result));
}

void TrainPage::start() {
    TrainingRequest request = form_->request();
    const auto* forecast = std::get_if<ForecastOptions>(&request);
    lossUnit_ = forecast != nullptr ? forecast->unit : kSurrogateUnit;
    lossSynthetic_ = forecast == nullptr || forecast->log.table.synthetic;
    losses_.clear();
    lossView_->setFigure(lossFigure(losses_, lossUnit_, lossSynthetic_));
    QTimer::singleShot(20, this, [this] { resultView(); });
    launch(std::bind_front(&TrainPage::runTraining, this, std::move(request)),
           std::bind_front(&TrainPage::accept, this));
    showMeanwhile(lossView_);
}

TrainingResult TrainPage::runTraining(const TrainingRequest& request, const Job::Link& link,
                                      Monitor monitor) {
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
        link.post([this, copy = std::make_shared<const TrainingResult>(soFar)] { accept(copy); });
    };
    return trainSurrogate(options, monitor);
}

ResultView& TrainPage::resultView() {
    if (resultView_ == nullptr) addView(resultView_ = new ResultView(document()));
    return *resultView_;
}

void TrainPage::accept(std::shared_ptr<const TrainingResult> result) {
    result_ = std::move(result);
    resultView().present(result_);
    showResult(resultView_);
}

}  // namespace digestwin
