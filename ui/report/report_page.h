#pragma once

#include <QTimer>
#include <QWidget>

#include "studies/report/report.h"
#include "ui/document/document.h"
#include "ui/job.h"

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace digestwin {

class Message;
class PagesView;
class Progress;

/// The choices and notes of the project's report, beside its pages.
class ReportPage : public QWidget {
    Q_OBJECT

public:
    explicit ReportPage(Document& document);

    /// Whether the pages are of the project as it stands.
    [[nodiscard]] bool upToDate() const { return !stale_ && !job_.running(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Chapters = std::map<int, std::shared_ptr<const Chapter>>;
    struct Draft;

    QWidget* makeChoices();
    QLayout* makeButtons();
    void showPlan();
    void showRuns();
    void showParts(QTreeWidgetItem& run);
    void showRunNote();
    void change(const std::function<void(ReportPlan&)>& edit);
    void outdate();
    void compose();
    void askToWrite(const QString& filter);

    /// Calls it now, or once the pages have caught up.
    void withDraft(std::function<void(const Draft&)> action);

    Document& document_;
    QLineEdit* title_;
    QComboBox* paper_;
    QPlainTextEdit* notes_;
    QTreeWidget* contents_;
    QPlainTextEdit* runNote_;
    Message* message_;
    Progress* progress_;
    PagesView* preview_;
    Chapters chapters_;                   ///< Those that have been read, by their runs.
    std::shared_ptr<const Draft> draft_;  ///< Null if it could not be made.
    std::vector<std::function<void(const Draft&)>> waiting_;
    bool stale_ = true;
    QTimer pause_;  ///< After the last key.
    Job job_;
};

}  // namespace digestwin
