#include "ui/lessons/lesson_player.h"

#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QShortcut>
#include <QTimer>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/typeset/equation_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/parameter_row.h"

namespace digestwin {
namespace {

QLabel* makeProse(const QString& name, const char* role = "") {
    QLabel* label = new Message(name);
    label->setProperty("role", role);
    return label;
}

void say(QLabel& label, const std::string& text, const QString& lead = {}) {
    label.setText(lead + toQString(text));
    label.setHidden(text.empty());
}

}  // namespace

LessonPlayer::LessonPlayer()
    : place_(makeProse("Lesson place")),
      title_(makeProse("Step title", "heading")),
      task_(makeProse("Task")),
      watch_(makeProse("Watch")),
      question_(makeProse("Question", "heading")),
      explanation_(makeProse("Explanation")),
      sliders_(new QVBoxLayout),
      equations_(new EquationCard),
      doIt_(makeButton(tr("Do it for me"))),
      explain_(makeButton(tr("Explain"))),
      back_(makeButton(tr("Back"))),
      next_(makeButton(tr("Next"), "primary")),
      stage_(new LessonStage),
      message_(new Message("Lesson message")),
      status_(makeLabel()) {
    setObjectName("Lesson player");
    QWidget* sidebar = makeSidebar(makePanel(), makeFooter());
    scroller_ = sidebar->findChild<QScrollArea*>();
    setName(*scroller_, tr("The step's text"));
    scroller_->setFocusPolicy(Qt::TabFocus);
    auto* right = new QWidget;
    auto* column = new QVBoxLayout(right);
    column->setContentsMargins(0, 8, 8, 8);
    column->addWidget(message_);
    column->addWidget(stage_, 1);
    column->addLayout(makeActions());
    layOutPage(*this, sidebar, right);

    connect(doIt_, &QPushButton::clicked, this, [this] { setScene(step().goal); });
    connect(explain_, &QPushButton::clicked, this, &LessonPlayer::explain);
    connect(back_, &QPushButton::clicked, this, [this] { showStep(step_ - 1); });
    connect(next_, &QPushButton::clicked, this, [this] {
        if (step_ + 1 < lesson_->steps.size()) {
            showStep(step_ + 1);
        } else {
            Q_EMIT left();
        }
    });
    // These are the keys that a presenter's remote control sends.
    new QShortcut(Qt::Key_PageDown, this, this, &LessonPlayer::advance);
    new QShortcut(Qt::Key_PageUp, this, back_, &QPushButton::click);
}

QWidget* LessonPlayer::makePanel() {
    place_->setForegroundRole(QPalette::PlaceholderText);
    auto* task = new QFrame;
    task->setProperty("role", "task");
    auto* inside = new QVBoxLayout(task);
    inside->setContentsMargins(6, 6, 4, 6);
    inside->addWidget(task_);
    inside->addLayout(sliders_);
    inside->addWidget(doIt_, 0, Qt::AlignLeft);
    auto* panel = new QWidget;
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(6, 8, 4, 4);
    layout->setSpacing(8);
    for (QWidget* widget : std::initializer_list<QWidget*>{place_, title_, task, watch_, question_})
        layout->addWidget(widget);
    layout->addWidget(explain_, 0, Qt::AlignLeft);
    layout->addWidget(explanation_);
    layout->addWidget(equations_);
    layout->addStretch();
    return panel;
}

QLayout* LessonPlayer::makeFooter() {
    QPushButton* leave = makeButton(tr("All lessons"));
    connect(leave, &QPushButton::clicked, this, &LessonPlayer::left);
    next_->setToolTip(tr("Page Down does the task, then explains, and then goes on"));
    auto* footer = new QHBoxLayout;
    footer->addWidget(leave);
    footer->addStretch();
    footer->addWidget(back_);
    footer->addWidget(next_);
    return footer;
}

QLayout* LessonPlayer::makeActions() {
    status_->setForegroundRole(QPalette::PlaceholderText);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout;
    row->addWidget(status_, 1);
    const auto offer = [&](const QString& name, const QString& help, const auto& action) {
        QPushButton* button = makeButton(name);
        button->setToolTip(help);
        connect(button, &QPushButton::clicked, this, action);
        row->addWidget(button);
    };
    offer(tr("Open in Twin"), tr("Load this plant on the Twin page. Undo brings yours back"),
          [this] { Q_EMIT twinWanted(scene_->scenario); });
    offer(tr("Save a copy…"), tr("Save the lesson as a text file that you can edit"), [this] {
        askToSaveText(
            this, tr("Save a copy"), toQString(lessonNameOf(lesson_->path)), nullptr,
            [lesson = lesson_] { return lesson->text; }, tr("Lesson (*.toml)"));
    });
    offer(tr("Reload"), tr("Read the lesson's file again, and start this step afresh"),
          [this] { Q_EMIT reloadWanted(lesson_->path); });
    return row;
}

void LessonPlayer::open(std::shared_ptr<const Lesson> lesson) {
    const bool again = lesson_ && lesson_->path == lesson->path && isVisible();
    // The stage and the sliders hold on to the old step until they are given the new one.
    const auto old = std::exchange(lesson_, std::move(lesson));
    showStep(again ? std::min(step_, lesson_->steps.size() - 1) : 0);
}

void LessonPlayer::showError(const QString& text) {
    message_->showError(text);
}

void LessonPlayer::showStep(std::size_t index) {
    job_.abandon();
    step_ = index;
    before_ = result_ = nullptr;
    const std::size_t steps = lesson_->steps.size();
    say(*place_, lesson_->title, tr("%1 of %2 · ").arg(index + 1).arg(steps));
    say(*title_, step().title);
    say(*task_, step().task);
    say(*watch_, step().watch, tr("Watch: "));
    say(*question_, step().question);
    explanation_->hide();
    explain_->show();
    back_->setEnabled(index > 0);
    next_->setText(index + 1 < steps ? tr("Next") : tr("Finish"));
    next_->setAccessibleName(next_->text());
    doIt_->setHidden(step().goal == step().start);
    makeSliders();
    stage_->prepare(step());
    setScene(step().start);
    scroller_->verticalScrollBar()->setValue(0);
    scroller_->setFocus();
}

void LessonPlayer::makeSliders() {
    qDeleteAll(std::exchange(rows_, {}));
    const ParameterEdit edit = [this](const std::string& key, double value, bool /*continues*/) {
        Scene next = *scene_;
        next.set(key, value);
        setScene(std::move(next));
    };
    QWidget* previous = scroller_;
    std::vector<std::string> keys;
    for (const Parameter& parameter : step().sliders) {
        keys.push_back(parameter.key);
        auto* row = rows_.emplace_back(new ParameterRow(parameter, edit));
        sliders_->addWidget(row);
        connect(row, &ParameterRow::draggingChanged, stage_, &LessonStage::holdAxes);
        previous = row->followInTabOrder(previous);
    }
    for (QWidget* button : {doIt_, explain_}) setTabOrder(std::exchange(previous, button), button);
    equations_->present(equationsUsing(keys, equationsOf(*step().start.scenario.model)));
}

void LessonPlayer::setScene(Scene scene) {
    scene_ = std::make_unique<Scene>(std::move(scene));
    for (ParameterRow* row : rows_) {
        const std::string& key = row->parameter().key;
        row->setState({.value = (*scene_)[key], .resetValue = step().start[key]});
    }
    // A quick run is left to finish, so that the plots follow a drag however fast it is.
    constexpr int kQuickMs = 500;
    movedMeanwhile_ = true;
    if (!job_.running() || sinceStart_.hasExpired(kQuickMs)) solve();
}

void LessonPlayer::solve() {
    movedMeanwhile_ = false;
    sinceStart_.start();
    status_->setText(tr("Synthetic data. Working…"));
    const auto carryOn = [this] {
        status_->setText(tr("Synthetic data."));
        if (movedMeanwhile_) solve();
    };
    job_.start(
        [start = step().start, scene = *scene_, known = before_](const Job::Link& link) {
            const auto resultOf = [&](const Scene& own) {
                return std::make_shared<const SceneResult>(play(own, {.stop = link.stop()}));
            };
            const SharedScene before = known ? known : resultOf(start);
            return std::pair(before, scene == start ? before : resultOf(scene));
        },
        [this, carryOn](const auto& both) {
            message_->attempt([&] { accept(both->first, both->second); });
            carryOn();
        },
        [this, carryOn](const QString& message) {
            showError(message);
            carryOn();
        });
}

void LessonPlayer::accept(const SharedScene& before, const SharedScene& result) {
    before_ = before;
    result_ = result;
    stage_->present(result, before);
    if (result->scene != step().goal) return;
    QStringList untrue;
    for (const ClaimCheck& check : checkStep(step(), *before, *result)) {
        if (!check.holds) untrue << toQString(check.sentence);
    }
    if (!untrue.isEmpty())
        showError(tr("The lesson claims what does not happen. ") + untrue.join(' '));
}

void LessonPlayer::explain() {
    scroller_->setFocus();
    explain_->hide();
    say(*explanation_, step().explanation);
    // Once it has been laid out, scroll to its end, but not past the question.
    QTimer::singleShot(30, this, [this] {
        scroller_->verticalScrollBar()->setValue(
            std::min(question_->isHidden() ? explanation_->y() : question_->y(),
                     explanation_->geometry().bottom() + 8 - scroller_->viewport()->height()));
    });
}

void LessonPlayer::advance() {
    if (explain_->isHidden()) {
        next_->click();
    } else if (*scene_ != step().goal) {
        setScene(step().goal);
    } else {
        explain();
    }
}

}  // namespace digestwin
