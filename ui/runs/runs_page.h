#pragma once

#include <QWidget>

#include "ui/document/document.h"
#include "ui/figures/export_dialog.h"
#include "ui/job.h"

class QPushButton;
class QStackedWidget;

namespace digestwin {

class FigurePanel;
class Message;
class Progress;
class TextTable;

/// The project's runs. Those that are selected are compared, and one can be opened or repeated.
class RunsPage : public QWidget, public FigureSource {
    Q_OBJECT

public:
    explicit RunsPage(Document& document);

    /// Of the selected runs.
    [[nodiscard]] std::vector<Figure> allFigures() const override;

Q_SIGNALS:
    void twinWanted();
    void findingsOpened(const std::shared_ptr<const digestwin::Findings>& findings);
    void trainingOpened(const std::shared_ptr<const digestwin::TrainingResult>& result);

private:
    QLayout* makeButtons();
    [[nodiscard]] std::vector<RunRecord> chosen() const;
    void showRuns();
    void showChosen();
    void showButtons();
    void open();
    void repeat();
    void askToDelete();
    void finish(const QString& message, bool bad);

    Document& document_;
    QStackedWidget* views_;
    TextTable* runs_;
    QPushButton* open_;
    QPushButton* rerun_;
    QPushButton* delete_;
    QPushButton* cancel_;
    Progress* progress_;
    Message* message_;
    FigurePanel* plot_;
    TextTable* comparison_;
    Job comparing_;
    Job working_;
};

}  // namespace digestwin
