#pragma once

#include <QElapsedTimer>

#include "ui/job.h"
#include "ui/lessons/lesson_stage.h"

class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace digestwin {

class EquationCard;
class Message;
class ParameterRow;

/// Leads through a lesson: a side panel with a step's words and sliders, beside its stage. It has a
/// scene of its own, and never touches the project.
class LessonPlayer : public QWidget {
    Q_OBJECT

public:
    LessonPlayer();

    /// Another version of the file that is open stays at the same step.
    void open(std::shared_ptr<const Lesson> lesson);

    void showError(const QString& text);

    /// Null while it is older than the sliders.
    [[nodiscard]] SharedScene result() const { return job_.running() ? nullptr : result_; }

Q_SIGNALS:
    void left();
    void reloadWanted(const std::string& path);
    void twinWanted(const digestwin::Scenario& scenario);

private:
    QWidget* makePanel();
    QLayout* makeFooter();
    QLayout* makeActions();
    [[nodiscard]] const LessonStep& step() const { return lesson_->steps.at(step_); }
    void showStep(std::size_t index);
    void makeSliders();
    void setScene(Scene scene);
    void solve();
    void accept(const SharedScene& before, const SharedScene& result);
    void explain();
    void advance();

    std::shared_ptr<const Lesson> lesson_;
    std::size_t step_ = 0;
    std::unique_ptr<Scene> scene_;
    SharedScene before_;
    SharedScene result_;
    bool movedMeanwhile_ = false;
    QElapsedTimer sinceStart_;

    QLabel* place_;
    QLabel* title_;
    QLabel* task_;
    QLabel* watch_;
    QLabel* question_;
    QLabel* explanation_;
    QVBoxLayout* sliders_;
    std::vector<ParameterRow*> rows_;
    EquationCard* equations_;
    QPushButton* doIt_;
    QPushButton* explain_;
    QPushButton* back_;
    QPushButton* next_;
    QScrollArea* scroller_ = nullptr;
    LessonStage* stage_;
    Message* message_;
    QLabel* status_;
    Job job_;
};

}  // namespace digestwin
