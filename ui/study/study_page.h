#pragma once

#include <QWidget>

#include "ui/document/document.h"
#include "ui/job.h"

class QPushButton;
class QStackedWidget;

namespace digestwin {

class Message;
class Progress;

/// A page that runs a study and keeps it in the project: a form above Run and Cancel, beside the
/// result. A run that is cancelled or fails leaves the last result as it was.
class StudyPage : public QWidget {
    Q_OBJECT

public:
    struct Words {
        QString run;         ///< On the button below the form.
        QString invitation;  ///< The sentence of the empty page,
        QString first;       ///< and its button.
        QString message;     ///< The name of the line that shows errors.
    };

    /// The result then says that it is older than its inputs.
    void formChanged();

    /// As a press of the button does.
    void run();

    [[nodiscard]] bool running() const { return job_.running(); }

protected:
    StudyPage(Document& document, QWidget* form, const Words& words);

    /// Calls work(link, monitor) off the GUI thread. If its result is Completed, that is kept in
    /// the project, and given to `done`.
    template <class Work, class Done>
    void launch(Work work, Done done) {
        const auto onProgress = beginRun();
        job_.start(
            [work = std::move(work), onProgress](const Job::Link& link) {
                auto result = work(link, link.monitor(onProgress));
                const bool completed = result.outcome == Outcome::Completed;
                return std::pair(completed ? std::optional(recordOf(result)) : std::nullopt,
                                 std::move(result));
            },
            [this, done](const auto& finished) {
                if (!finished->first) {
                    endRun(tr("Cancelled."), false);
                    return;
                }
                document_.addRun(*finished->first);
                done(
                    std::shared_ptr<const decltype(finished->second)>(finished, &finished->second));
            },
            [this](const QString& message) { endRun(message, true); });
        showState();
    }

    /// The page then owns it, and can show it in either of the ways below.
    void addView(QWidget* view);

    /// Until the run gives a result.
    void showMeanwhile(QWidget* view);

    /// Of the last run, or of the stored one that was admitted.
    void showResult(QWidget* view);

    /// False, with a message, while a run is under way.
    bool admitStored();

    [[nodiscard]] Document& document() const { return document_; }

private:
    /// Reads the form, and calls `launch`. An InputError is shown below the form.
    virtual void start() = 0;

    std::function<void(const QString&, double)> beginRun();
    void endRun(const QString& message, bool failed);
    void showState();

    Document& document_;
    int formVersion_ = 0;    ///< Counts the changes to the form,
    int runVersion_ = 0;     ///< and these are its values when the last run began,
    int resultVersion_ = 0;  ///< and when the run that gave the result did.

    QPushButton* run_;
    QPushButton* cancel_;
    Progress* progress_;
    Message* message_;
    Message* stale_;
    QStackedWidget* views_;
    QWidget* result_ = nullptr;
    QWidget* meanwhile_ = nullptr;
    Job job_;
};

}  // namespace digestwin
