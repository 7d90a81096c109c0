#include "ui/document/document.h"

#include <algorithm>

namespace digestwin {

/// The one undo command. A scenario is small, so it keeps the whole state before and after.
class Document::Change final : public QUndoCommand {
public:
    Change(const QString& name, Document& document, State after, bool continues)
        : QUndoCommand(name),
          document_(document),
          before_{document.scenario(), document.loaded_},
          after_(std::move(after)),
          continues_(continues) {}

    void undo() override { set(before_); }
    void redo() override { set(after_); }
    [[nodiscard]] int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = dynamic_cast<const Change&>(*other);
        if (next.continues_) after_ = next.after_;
        return next.continues_;
    }

private:
    void set(const State& state) {
        document_.project_.scenario = state.scenario;
        document_.loaded_ = state.loaded;
        Q_EMIT document_.changed();
    }

    Document& document_;
    State before_;
    State after_;
    bool continues_;
};

Document::Document()
    : loaded_(project_.scenario.parameters), saved_(std::make_unique<const Project>(project_)) {
    connect(this, &Document::changed, this, &Document::touched);
    connect(this, &Document::logsChanged, this, &Document::touched);
    connect(this, &Document::runsChanged, this, &Document::touched);
}

void Document::edit(const QString& name, Scenario next, bool continues) {
    push(name, {std::move(next), loaded_}, continues);
}

void Document::load(const Scenario& scenario) {
    push(tr("Load scenario"), {scenario, scenario.parameters}, false);
}

void Document::addLog(const std::shared_ptr<const InputFile>& log) {
    project_.add(log);
    Q_EMIT logsChanged(log);
}

void Document::removeLog(const std::shared_ptr<const InputFile>& log) {
    std::erase(project_.logs, log);
    Q_EMIT logsChanged(nullptr);
}

int Document::addRun(RunRecord run) {
    const int number = project_.add(std::move(run));
    Q_EMIT runsChanged();
    return number;
}

void Document::removeRun(int number) {
    std::erase_if(project_.runs, [&](const RunRecord& run) { return run.number == number; });
    project_.report.chapters.erase(number);
    Q_EMIT runsChanged();
}

void Document::planReport(ReportPlan plan) {
    project_.report = std::move(plan);
    Q_EMIT touched();
}

void Document::replace(Project project, bool saved) {
    history_.clear();
    project_ = std::move(project);
    loaded_ = project_.scenario.parameters;
    saved_ = saved ? std::make_unique<const Project>(project_) : nullptr;
    Q_EMIT replaced();
    Q_EMIT changed();
    Q_EMIT logsChanged(nullptr);
    Q_EMIT runsChanged();
}

bool Document::modified() const {
    return !saved_ || saved_->scenario != scenario() || saved_->logs != project_.logs ||
           saved_->report != project_.report ||
           !std::ranges::equal(saved_->runs, project_.runs, {}, &RunRecord::node, &RunRecord::node);
}

void Document::markSaved(const Project& snapshot) {
    saved_ = std::make_unique<const Project>(snapshot);
    Q_EMIT touched();
}

void Document::push(const QString& name, State next, bool continues) {
    next.scenario.validate();
    if (next.scenario == scenario() && next.loaded == loaded_) return;
    history_.push(new Change(name, *this, std::move(next), continues));
}

}  // namespace digestwin
