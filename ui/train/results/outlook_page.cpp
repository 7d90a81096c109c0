#include "ui/train/results/outlook_page.h"

#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "core/text.h"
#include "ui/document/document.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/edit_table.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/sheet_view.h"

namespace digestwin {

OutlookPage::OutlookPage(SharedResult result, const Document& document)
    : result_(std::move(result)),
      document_(document),
      newRows_(makeButton(tr("Add new rows"))),
      error_(new Message("Outlook error")),
      notes_(new Message("Outlook notes")),
      figure_(new FigurePanel("outlook", Dress::Labelled)),
      sheet_(new SheetView("outlook",
                           [this](QWidget* parent) {
                               if (!state_->model) return;
                               saveBeside(result_, parent, tr("Forecast"), "forecast",
                                          [state = state_] { return state->outlook.csv(); });
                           })),
      planCard_(new QFrame),
      plan_(new EditTable(tr("Feed plan"), {}, {})) {
    QPushButton* openPlan = makeButton(tr("Open a plan…"));
    planCard_->setProperty("role", "card");
    planCard_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeLabel(tr("Feed plan"), "heading"), 1);
    heading->addWidget(openPlan);
    auto* card = new QVBoxLayout(planCard_);
    card->setContentsMargins(8, 3, 5, 5);
    card->setSpacing(2);
    card->addLayout(heading);
    card->addWidget(plan_);
    newRows_->setToolTip(tr("Forecast from a newer copy of the log, or from its new rows alone"));
    newRows_->setMenu(new QMenu(newRows_));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(makePage({{{{notes_, 1}, {newRows_, 0}}, 0},
                                {{{error_, 1}}, 0},
                                {{{figure_, 5}, {planCard_, 4}}},
                                {{{sheet_, 1}}}}));
    planCard_->setVisible(result_->manifest["options"]["feed_plan"].toBool());

    connect(newRows_->menu(), &QMenu::aboutToShow, this, &OutlookPage::listLogs);
    connect(plan_, &EditTable::edited, this, &OutlookPage::editPlan);
    connect(openPlan, &QPushButton::clicked, this, [this] {
        askToOpen(this, tr("Open a feed plan"), tableFilters(), [this](const std::string& path) {
            predictWith([path](const FittedForecast& model, OutlookOptions& options) {
                options.plan = model.readPlan(path, {});
            });
        });
    });
    predictWith([](const FittedForecast&, OutlookOptions&) {});
}

void OutlookPage::listLogs() {
    QMenu& menu = *newRows_->menu();
    menu.clear();
    // A plan was for the days after the old end.
    menu.addAction(tr("From a file…"), this, [this] {
        askToOpen(this, tr("Open the newer log"), tableFilters(), [this](const std::string& path) {
            predictWith([path](const FittedForecast& model, OutlookOptions& options) {
                options = {model.readNewerLog(path, model.mapping().read)};
            });
        });
    });
    for (const auto& log : document_.project().logs) {
        if (log->source == result_->source) continue;
        menu.addAction(
            tr("From %1").arg(toQString(log->name()).replace("&", "&&")), this, [this, log] {
                predictWith(
                    [log](const FittedForecast&, OutlookOptions& options) { options = {log}; });
            });
    }
}

void OutlookPage::editPlan(int row, int column, const QString& text) {
    error_->attempt([&] {
        const Table& shown = state_->outlook.plan;
        const double amount = parseTypedNumber(text.toStdString(), "An amount of feed");
        predictWith([shown, row, column, amount](const FittedForecast&, OutlookOptions& options) {
            // Edits that came before this one was shown are kept. A plan from a file may have any
            // shape.
            if (options.plan.days != shown.days ||
                !std::ranges::equal(options.plan.columns, shown.columns, {}, &Column::name,
                                    &Column::name))
                options.plan = shown;
            options.plan.columns.at(column - 1).values.at(row) = amount;
        });
    });
    if (!job_.running()) showOutlook();
}

void OutlookPage::predictWith(Change change) {
    pending_.push_back(std::move(change));
    job_.start(
        [result = result_, before = state_, changes = pending_](const Job::Link& link) {
            State state{before->model ? before->model : std::make_shared<FittedForecast>(*result),
                        before->options};
            for (const Change& apply : changes) apply(*state.model, state.options);
            state.outlook = state.model->predict(state.options, {.stop = link.stop()});
            return state;
        },
        [this](const std::shared_ptr<const State>& state) {
            pending_.clear();
            state_ = state;
            error_->dismiss();
            showOutlook();
        },
        [this](const QString& message) {
            pending_.clear();
            error_->showError(message);
            if (state_->model) showOutlook();
        });
}

void OutlookPage::showOutlook() {
    const Outlook& outlook = state_->outlook;
    notes_->showNote(toQString(outlook.title + ". " + joined(outlook.notes, " ")));
    figure_->setFigure(outlook.figure);
    sheet_->present(outlook.sheet);

    QStringList headings{tr("Day")};
    std::vector<std::vector<EditTable::Cell>> cells;
    for (const int day : outlook.plan.days)
        cells.push_back({{toQString(formatDay(day, outlook.plan.calendar))}});
    for (const Column& feed : outlook.plan.columns) {
        headings << toQString(feed.name);
        for (std::size_t row = 0; row < cells.size(); ++row)
            cells[row].push_back({toQString(formatNumber(feed.values[row], 7)), true});
    }
    plan_->setTable(headings, cells);
}

}  // namespace digestwin
