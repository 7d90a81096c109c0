#pragma once

#include <QWidget>

#include "ui/document/document.h"
#include "ui/job.h"

class QComboBox;
class QPushButton;
class QSpinBox;
class QStackedWidget;

namespace digestwin {

class Message;
class PlanView;
class Progress;

/// Chooses or trains the model that a feed plan rests on, and shows that plan.
class PlanPage : public QWidget {
    Q_OBJECT

public:
    explicit PlanPage(Document& document);

Q_SIGNALS:
    void logWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// If they have changed, lists the logs and the models, and opens the latest of each.
    void listModels();
    void openModel();
    void train();

    /// Shows whether there is work, and any error.
    void showState(const QString& error = {});

    Document& document_;
    std::vector<RunRecord> runs_;  ///< Those that can plan, the latest first.
    std::vector<std::shared_ptr<const InputFile>> logs_;
    QComboBox* model_;
    QComboBox* log_;
    QSpinBox* days_;
    QPushButton* train_;
    QPushButton* cancel_;
    Progress* progress_;
    Message* message_;
    QStackedWidget* views_;
    PlanView* view_;
    Job job_;
};

/// The plan, the feedstock library and the batch tests, as tabs. `plan` is the first.
QWidget* makeFeedPage(PlanPage* plan);

}  // namespace digestwin
