#pragma once

#include "studies/forecast/fitted_forecast.h"
#include "ui/job.h"
#include "ui/train/results/result_pages.h"

class QPushButton;

namespace digestwin {

class Document;
class EditTable;
class FigurePanel;
class Message;
class SheetView;

/// The days after the log ends, by the result's own model: from a newer log if the user gives one,
/// and for a feed plan that follows each edit.
class OutlookPage : public QWidget {
    Q_OBJECT

public:
    OutlookPage(SharedResult result, const Document& document);

private:
    using Change = std::function<void(const FittedForecast&, OutlookOptions&)>;

    /// Off the GUI thread. A change that fails leaves everything as it was.
    void predictWith(Change change);

    void listLogs();
    void editPlan(int row, int column, const QString& text);
    void showOutlook();

    struct State {
        std::shared_ptr<const FittedForecast> model;
        OutlookOptions options;
        Outlook outlook;
    };

    SharedResult result_;
    const Document& document_;
    std::shared_ptr<const State> state_ = std::make_shared<State>();
    std::vector<Change> pending_;  ///< Those that no outlook shows yet.
    QPushButton* newRows_;
    Message* error_;
    Message* notes_;
    FigurePanel* figure_;
    SheetView* sheet_;
    QWidget* planCard_;
    EditTable* plan_;
    Job job_;
};

}  // namespace digestwin
