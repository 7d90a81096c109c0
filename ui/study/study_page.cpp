#include "ui/study/study_page.h"

#include <QPushButton>
#include <QStackedWidget>
#include <QVBoxLayout>

#include "ui/widgets/controls.h"

namespace digestwin {

StudyPage::StudyPage(Document& document, QWidget* form, const Words& words)
    : document_(document),
      run_(makeButton(words.run, "primary")),
      cancel_(makeButton(tr("Cancel"))),
      progress_(new Progress(tr("Progress"))),
      message_(new Message(words.message)),
      stale_(new Message("Stale result")),
      views_(new QStackedWidget) {
    QPushButton* first = makeButton(words.first, "primary");
    views_->addWidget(makeEmptyView(words.invitation, first));
    run_->setShortcut(Qt::CTRL | Qt::Key_Return);
    cancel_->setShortcut(Qt::Key_Escape);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(run_, 1);
    buttons->addWidget(cancel_);
    auto* footer = new QVBoxLayout;
    footer->addWidget(message_);
    footer->addWidget(progress_);
    footer->addLayout(buttons);

    auto* right = new QWidget;
    auto* stage = new QVBoxLayout(right);
    stage->setContentsMargins(0, 8, 8, 8);
    stage->addWidget(stale_);
    stage->addWidget(views_, 1);
    layOutPage(*this, makeSidebar(form, footer), right);

    for (const QPushButton* button : {run_, first})
        connect(button, &QPushButton::clicked, this, &StudyPage::run);
    connect(cancel_, &QPushButton::clicked, this, [this] { job_.cancel(); });
    connect(&document, &Document::replaced, this, [this] {
        job_.abandon();
        result_ = nullptr;
        endRun({}, false);
    });
    showState();
}

void StudyPage::formChanged() {
    ++formVersion_;
    showState();
}

void StudyPage::run() {
    // A shortcut leaves the focus in a field, whose text would not yet count.
    run_->setFocus();
    message_->attempt([this] { start(); });
}

void StudyPage::addView(QWidget* view) {
    views_->addWidget(view);
}

void StudyPage::showMeanwhile(QWidget* view) {
    meanwhile_ = view;
    showState();
}

void StudyPage::showResult(QWidget* view) {
    result_ = view;
    meanwhile_ = nullptr;
    resultVersion_ = runVersion_;
    showState();
}

bool StudyPage::admitStored() {
    if (job_.running()) {
        message_->showError(tr("A stored run can be opened once this one has ended."));
        return false;
    }
    runVersion_ = formVersion_;
    return true;
}

std::function<void(const QString&, double)> StudyPage::beginRun() {
    runVersion_ = formVersion_;
    progress_->report(tr("Starting"), 0);
    return progress_->reporter();
}

void StudyPage::endRun(const QString& message, bool failed) {
    if (failed) {
        message_->showError(message);
    } else {
        message_->showNote(message);
    }
    showMeanwhile(nullptr);
}

void StudyPage::showState() {
    const bool busy = job_.running();
    const bool hadFocus = run_->hasFocus() || cancel_->hasFocus();
    run_->setEnabled(!busy);
    cancel_->setEnabled(busy);
    if (hadFocus) (busy ? cancel_ : run_)->setFocus();
    progress_->setVisible(busy);
    views_->widget(0)->setEnabled(!busy);
    QWidget* view = meanwhile_ != nullptr ? meanwhile_ : result_;

    views_->setCurrentWidget(view != nullptr ? view : views_->widget(0));
    stale_->showError(
        view != nullptr && view == result_ && resultVersion_ != formVersion_
            ? tr("The data or settings have changed since this result. Press %1 to renew it.")
                  .arg(run_->text())
            : QString());
}

}  // namespace digestwin
