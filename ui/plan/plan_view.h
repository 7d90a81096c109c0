#pragma once

#include <QWidget>

#include "studies/codigestion/planner.h"
#include "ui/job.h"

class QFormLayout;
class QLabel;
class QLineEdit;

namespace digestwin {

class EditTable;
class FigurePanel;
class Message;
class SettingsPanel;

/// A feed plan beside its demand and its limits. A change of those plans afresh, and an edit of an
/// amount shows what it would give.
class PlanView : public QWidget {
    Q_OBJECT

public:
    PlanView();

    /// The controls that belong in the page's sidebar.
    [[nodiscard]] QWidget* controls() const { return controls_; }

    /// Keeps the demand and the limits if the feeds are the same.
    void setPlanner(std::shared_ptr<const Planner> planner);

private:
    struct State {
        PlanProblem problem;
        FeedAmounts amounts;  ///< Empty while they are to be found.
        FeedPlan plan;
    };

    using Change = std::function<void(const Planner&, State&)>;

    void makeControls();
    void addFileButtons(QFormLayout& layout);

    /// Off the GUI thread. A change that fails leaves everything as it was.
    void apply(Change change);
    void changeProblem(const std::function<void(const Planner&, PlanProblem&)>& change);

    void editDay(int row, int column, const QString& text);
    void editLimit(int row, int column, const QString& text);
    void showPlan();

    std::shared_ptr<const Planner> planner_;
    std::shared_ptr<const State> state_ = std::make_shared<State>();
    std::vector<Change> pending_;  ///< Those that no plan shows yet.
    QWidget* controls_;
    QLineEdit* loading_;
    QLineEdit* volume_;
    SettingsPanel* weights_;
    QLabel* title_;
    QLabel* verdict_;
    Message* notes_;
    Message* error_;
    std::array<FigurePanel*, 2> panels_;
    EditTable* days_;
    EditTable* limits_;
    Job job_;
};

}  // namespace digestwin
