#include "ui/plan/plan_view.h"

#include <cmath>

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>

#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/edit_table.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/parameter_panel.h"

namespace digestwin {
namespace {

enum DayColumn : std::uint8_t { DemandColumn = 1, FirstFeedColumn = 4 };

QStringList problemFilters() {
    return {QObject::tr("Demand and limits (*.toml)")};
}

/// What is not given is empty.
QString textOf(double number, int digits = 6) {
    return std::isfinite(number) ? toQString(formatNumber(number, digits)) : QString();
}

double numberOf(const QString& text, std::string_view field, double ifEmpty) {
    return text.trimmed().isEmpty() ? ifEmpty : parseTypedNumber(text.toStdString(), field);
}

}  // namespace

PlanView::PlanView()
    : controls_(new QWidget),
      loading_(new QLineEdit),
      volume_(new QLineEdit),
      weights_(new SettingsPanel(ParameterSet(planParameters()))),
      title_(makeLabel({}, "heading")),
      verdict_(makeLabel()),
      notes_(new Message("Plan notes")),
      error_(new Message("Plan error")),
      panels_{new FigurePanel("plan-gas", Dress::Labelled),
              new FigurePanel("plan-feed", Dress::Labelled)},
      days_(new EditTable(tr("Planned days"), {}, {})),
      limits_(new EditTable(tr("Feed limits"), {}, {})) {
    verdict_->setObjectName("Plan verdict");
    for (QLabel* label : {title_, verdict_}) label->setWordWrap(true);
    auto* tables = new QTabWidget;
    setName(*tables, tr("Plan tables"));
    tables->setDocumentMode(true);
    tables->addTab(days_, tr("Demand and feed"));
    tables->addTab(limits_, tr("Limits, stocks and prices"));
    tables->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    limits_->setToolTip(tr("In each feed's own unit. An empty cell is no limit"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 8, 8);
    layout->setSpacing(2);
    for (QWidget* line : std::initializer_list<QWidget*>{title_, verdict_, notes_, error_})
        layout->addWidget(line);
    layout->addWidget(makePage({{{{panels_[0], 1}, {panels_[1], 1}}, 4}, {{{tables, 1}}, 5}}), 1);
    makeControls();
    connect(days_, &EditTable::edited, this, &PlanView::editDay);
    connect(limits_, &EditTable::edited, this, &PlanView::editLimit);
}

void PlanView::makeControls() {
    QFormLayout* form = makeForm(controls_);
    const auto addField = [&](QLineEdit* field, const QString& name, const QString& unit,
                              double PlanProblem::* member, double ifEmpty) {
        setName(*field, name);
        field->setPlaceholderText(tr("none"));
        form->addRow(name + " (" + unit + ")", field);
        connect(field, &QLineEdit::editingFinished, this, [=, this] {
            if (!field->isModified()) return;
            field->setModified(false);
            changeProblem([=, text = field->text()](const Planner&, PlanProblem& problem) {
                problem.*member = numberOf(text, name.toStdString(), ifEmpty);
            });
        });
    };
    addField(volume_, tr("Volume"), "m³", &PlanProblem::volumeM3, kMissing);
    addField(loading_, tr("Loading limit"), "kg VS/m³/d", &PlanProblem::loadingLimit, kUnlimited);
    form->addRow(weights_);
    connect(weights_, &SettingsPanel::changed, this, [this] {
        changeProblem([weights = weights_->values()](const Planner&, PlanProblem& problem) {
            problem.weights = weights;
        });
    });
    addFileButtons(*form);
}

void PlanView::addFileButtons(QFormLayout& layout) {
    const auto add = [&](const QString& name, const std::function<void()>& action,
                         const char* role = "") {
        QPushButton* button = makeButton(name, role);
        layout.addRow(button);
        connect(button, &QPushButton::clicked, this, action);
    };
    const auto save = [this](const QString& title, const QStringList& filters, const QString& name,
                             const std::string& contents) {
        askToSave(this, title, filters, name,
                  [contents, log = planner_->model().logPath()](const std::string& path) {
                      requireDistinct(path, log);
                      writeFile(path, contents);
                  });
    };
    add(tr("Open a demand…"), [this] {
        askToOpen(this, tr("Open a demand"), tableFilters(), [this](const std::string& path) {
            changeProblem([path](const Planner& planner, PlanProblem& problem) {
                problem.demand = planner.readDemand(path, {});
            });
        });
    });
    add(tr("Open demand and limits…"), [this] {
        askToOpen(
            this, tr("Open demand and limits"), problemFilters(), [this](const std::string& path) {
                changeProblem([path](const Planner& planner, PlanProblem& problem) {
                    problem = planProblemFromToml(readTextFile(path), path, planner.proposal());
                });
            });
    });
    add(tr("Save demand and limits…"), [=, this] {
        save(tr("Save demand and limits"), problemFilters(), "demand", toToml(state_->problem));
    });
    add(tr("Plan again"), [this] { changeProblem([](const Planner&, PlanProblem&) {}); });
    add(
        tr("Export the plan…"),
        [=, this] {
            if (!state_->amounts.empty())
                save(tr("Export the plan"), {tr("CSV table (*.csv)")}, "plan", state_->plan.csv());
        },
        "primary");
}

void PlanView::setPlanner(std::shared_ptr<const Planner> planner) {
    planner_ = std::move(planner);
    pending_.clear();
    auto start = std::make_shared<State>(State{planner_->proposal()});
    if (std::ranges::equal(start->problem.feeds, state_->problem.feeds, {}, &FeedLimits::name,
                           &FeedLimits::name)) {
        start->problem = state_->problem;
        start->problem.demand.resize(planner_->horizon(), start->problem.demand.back());
    }
    state_ = std::move(start);
    changeProblem([](const Planner&, PlanProblem&) {});
}

void PlanView::changeProblem(const std::function<void(const Planner&, PlanProblem&)>& change) {
    apply([change](const Planner& planner, State& state) {
        change(planner, state.problem);
        state.amounts.clear();
    });
}

void PlanView::apply(Change change) {
    pending_.push_back(std::move(change));
    job_.start(
        [planner = planner_, before = state_, changes = pending_](const Job::Link&) {
            State state = *before;
            for (const Change& next : changes) next(*planner, state);
            state.plan = state.amounts.empty() ? planner->solve(state.problem)
                                               : planner->evaluate(state.problem, state.amounts);
            state.amounts.clear();
            for (const Column& feed : state.plan.feed.columns) state.amounts.push_back(feed.values);
            return state;
        },
        [this](const std::shared_ptr<const State>& state) {
            pending_.clear();
            state_ = state;
            error_->dismiss();
            showPlan();
        },
        [this](const QString& message) {
            pending_.clear();
            error_->showError(message);
            showPlan();
        });
}

void PlanView::editDay(int row, int column, const QString& text) {
    if (column == DemandColumn) {
        changeProblem([=](const Planner&, PlanProblem& problem) {
            problem.demand.at(row) = parseTypedNumber(text.toStdString(), "The demand");
        });
        return;
    }
    apply([=, shown = state_](const Planner&, State& state) {
        if (state.amounts.empty()) state.amounts = shown->amounts;
        state.amounts.at(column - FirstFeedColumn).at(row) =
            parseTypedNumber(text.toStdString(), "An amount of feed");
    });
}

void PlanView::editLimit(int row, int column, const QString& text) {
    changeProblem([=](const Planner&, PlanProblem& problem) {
        const FeedLimits::Field& field = FeedLimits::fields().at(column - 1);
        problem.feeds.at(row).*field.member =
            numberOf(text, field.label, FeedLimits().*field.member);
    });
}

void PlanView::showPlan() {
    const auto& [problem, amounts, plan] = *state_;
    loading_->setText(textOf(problem.loadingLimit));
    volume_->setText(textOf(problem.volumeM3));
    if (weights_->values() != problem.weights) weights_->showOnly(problem.weights);
    QStringList headings{tr("Feed")};
    std::vector<std::vector<EditTable::Cell>> cells;
    for (const FeedLimits::Field& field : FeedLimits::fields()) headings << field.label;
    for (const FeedLimits& feed : problem.feeds) {
        cells.push_back({{toQString(feed.name)}});
        for (const FeedLimits::Field& field : FeedLimits::fields())
            cells.back().push_back({textOf(feed.*field.member), true});
    }
    limits_->setTable(headings, cells);
    if (amounts.empty()) return;

    title_->setText(toQString(plan.title));
    verdict_->setText(toQString(plan.verdict));
    notes_->showNote(toQString(joined(plan.notes, " ")));
    const std::vector<Figure> figures = plan.figures();
    for (std::size_t i = 0; i < panels_.size(); ++i) panels_.at(i)->setFigure(figures[i]);
    headings = QStringList{tr("Day"), toQString(withUnit("Demand", plan.gas.columns.front().unit)),
                           tr("Expected"), tr("Loading")};
    for (const Column& feed : plan.feed.columns) headings << toQString(feed.name);
    cells.clear();
    for (std::size_t day = 0; day < plan.gas.days.size(); ++day) {
        cells.push_back({{toQString(formatDay(plan.gas.days[day], plan.gas.calendar))},
                         {textOf(problem.demand[day]), true},
                         {textOf(plan.gas.column("expected").values[day], 4)},
                         {textOf(plan.gas.column("loading").values[day], 3)}});
        for (const std::vector<double>& feed : amounts)
            cells.back().push_back({textOf(feed[day], 4), true});
    }
    days_->setTable(headings, cells);
}

}  // namespace digestwin
