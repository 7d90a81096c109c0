#include "ui/document/document.h"

namespace digestwin {

/// The one undo command. A scenario is small, so it keeps the whole state before and after.
class Document::Change final : public QUndoCommand {
public:
    Change(const QString& name, Document& document, State after, bool continues)
        : QUndoCommand(name),
          document_(document),
          before_(document.state_),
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
        document_.state_ = state;
        Q_EMIT document_.changed();
    }

    Document& document_;
    State before_;
    State after_;
    bool continues_;
};

Document::Document(const Scenario& scenario) : state_{scenario, scenario.parameters} {}

void Document::edit(const QString& name, Scenario next, bool continues) {
    push(name, {std::move(next), state_.loaded}, continues);
}

void Document::load(const Scenario& scenario) {
    push(tr("Load scenario"), {scenario, scenario.parameters}, false);
}

void Document::push(const QString& name, State next, bool continues) {
    next.scenario.validate();
    if (next.scenario == state_.scenario && next.loaded == state_.loaded) return;
    history_.push(new Change(name, *this, std::move(next), continues));
}

}  // namespace digestwin
