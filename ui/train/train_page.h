#pragma once

#include <QTimer>

#include "ui/study/study_page.h"
#include "ui/train/train_form.h"

namespace digestwin {

class FigurePanel;
class ResultView;

/// Runs a surrogate or a forecast study. While it trains, the page shows the loss curve.
class TrainPage : public StudyPage {
    Q_OBJECT

public:
    explicit TrainPage(Document& document) : TrainPage(document, new TrainForm(document)) {}

    /// Null until a model has been trained.
    [[nodiscard]] const std::shared_ptr<const TrainingResult>& result() const { return result_; }

    void presentStored(std::shared_ptr<const TrainingResult> result);

Q_SIGNALS:
    void logWanted();

private:
    TrainPage(Document& document, TrainForm* form);

    void start() override;

    /// Off the GUI thread.
    TrainingResult runTraining(const TrainingRequest& request, const Job::Link& link,
                               Monitor monitor);

    void accept(std::shared_ptr<const TrainingResult> result);

    /// It is made on first use, so that the page opens at once.
    ResultView& resultView();

    std::shared_ptr<const TrainingResult> result_;
    std::vector<Loss> losses_;
    std::string lossUnit_;
    bool lossSynthetic_ = false;
    QTimer lossTimer_;

    TrainForm* form_;
    FigurePanel* lossView_;
    ResultView* resultView_ = nullptr;
};

}  // namespace digestwin
