#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/job.h"
#include "ui/train/train_form.h"

class QPushButton;
class QStackedWidget;

namespace digestwin {

class FigurePanel;
class Progress;
class ResultView;

/// Runs a surrogate or a forecast study, and keeps it in the project. While it trains, the page
/// shows the loss curve; a run that is cancelled or fails leaves the last result as it was.
class TrainPage : public QWidget {
    Q_OBJECT

public:
    explicit TrainPage(Document& document);

    /// Null until a model has been trained.
    [[nodiscard]] const std::shared_ptr<const TrainingResult>& result() const { return result_; }

    void presentStored(std::shared_ptr<const TrainingResult> result);

Q_SIGNALS:
    void logWanted();

private:
    void train();
    void start(TrainingRequest request);

    /// Off the GUI thread.
    TrainingResult runTraining(const TrainingRequest& request, const Job::Link& link);

    void accept(std::shared_ptr<const TrainingResult> result);
    void showState();

    /// It is made on first use, so that the page opens at once.
    ResultView& resultView();

    Document& document_;
    std::shared_ptr<const TrainingResult> result_;
    int formVersion_ = 0;    ///< Counts the changes to the form,
    int runVersion_ = 0;     ///< and these are its values when the last run began,
    int resultVersion_ = 0;  ///< and when the run that gave the result did.
    bool previewing_ = false;
    std::vector<Loss> losses_;
    std::string lossUnit_;
    bool lossSynthetic_ = false;
    QTimer lossTimer_;

    TrainForm* form_;
    QPushButton* train_;
    QPushButton* cancel_;
    Progress* progress_;
    Message* message_;
    Message* stale_;
    QStackedWidget* views_;
    QWidget* emptyView_ = nullptr;
    FigurePanel* lossView_;
    ResultView* resultView_ = nullptr;
    Job job_;
};

}  // namespace digestwin
