#include "ui/train/result_view.h"

#include <QFontDatabase>
#include <QHeaderView>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>

#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "studies/manifest.h"
#include "studies/training_figures.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/stability_view.h"
#include "ui/widgets/text_table.h"

namespace digestwin {
namespace {

enum Tab : std::uint8_t { PlotsTab, WarningsTab, NotesTab };

}  // namespace

ResultView::ResultView()
    : title_(makeLabel({}, "heading")),
      decision_(makeLabel()),
      scores_(new TextTable(tr("Scores"))),
      tabs_(new QTabWidget),
      stability_(new StabilityView),
      notes_(makeTextPage(tr("Notes"))),
      manifest_(makeTextPage(tr("Manifest"))) {
    title_->setObjectName("Result title");
    decision_->setObjectName("Decision");
    title_->setWordWrap(true);
    decision_->setWordWrap(true);
    scores_->setSelectionMode(QAbstractItemView::NoSelection);
    scores_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    scores_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    manifest_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));

    auto* top = new QHBoxLayout;
    top->addWidget(title_, 1);
    top->addWidget(makeSaveButton());
    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* summary = new QVBoxLayout(card);
    summary->setContentsMargins(10, 6, 8, 6);
    summary->setSpacing(2);
    summary->addLayout(top);
    summary->addWidget(decision_);
    summary->addWidget(scores_);

    setName(*tabs_, tr("Results"));
    tabs_->setDocumentMode(true);
    tabs_->addTab(makePlots(), tr("Plots"));
    tabs_->addTab(stability_, tr("Warnings"));
    tabs_->addTab(notes_, tr("Notes"));
    tabs_->addTab(manifest_, tr("Manifest"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(card);
    layout->addWidget(tabs_, 1);
    connect(stability_, &StabilityView::warningCountChanged, this,
            [this](int count) { tabs_->setTabText(WarningsTab, tr("Warnings (%1)").arg(count)); });
}

QWidget* ResultView::makePlots() {
    using Row = std::vector<std::pair<std::string, int>>;  // A figure, and its share of the width.
    auto* page = new QWidget;
    auto* rows = new QVBoxLayout(page);
    rows->setContentsMargins(0, 6, 0, 0);
    for (const Row& row : {Row{{"prediction", 46}, {"parity", 27}, {"loss", 27}},
                           Row{{"residuals", 33}, {"histogram", 27}, {"shap", 40}}}) {
        auto* layout = new QHBoxLayout;
        for (const auto& [id, share] : row) {
            panels_[id] = new FigurePanel(toQString(id), Dress::Labelled);
            layout->addWidget(panels_[id], share);
        }
        rows->addLayout(layout, 1);
    }

    return page;
}

QWidget* ResultView::makeSaveButton() {
    QPushButton* button = makeButton(tr("Save"));
    auto* menu = new QMenu(button);
    const auto offer = [&](const QString& what, const QString& filter, const QString& name,
                           std::string (*contents)(const TrainingResult&)) {
        menu->addAction(what + "…", this, [=, this] {
            askToSave(this, what, {filter}, name,
                      [result = result_, contents](const std::string& path) {
                          requireDistinct(
                              path, result->manifest["data"]["file"].toString().toStdString());
                          writeFile(path, contents(*result));
                      });
        });
    };
    offer(
        tr("Predictions"), tr("CSV table (*.csv)"), "predictions",
        [](const TrainingResult& result) { return toCsv(result.predictionsTable(), result.unit); });
    offer(tr("SHAP values"), tr("CSV table (*.csv)"), "shap",
          [](const TrainingResult& result) { return toCsv(result.shapTable(), result.unit); });
    offer(tr("Scores and manifest"), tr("JSON file (*.json)"), "summary",
          [](const TrainingResult& result) { return toText(toJson(result)); });
    button->setMenu(menu);
    return button;
}

void ResultView::present(std::shared_ptr<const TrainingResult> result) {
    // As its SHAP sample grows, a result is shown again, and the user's zoom should stay.
    const bool sameRun = result_ && result_->manifest == result->manifest;
    result_ = std::move(result);
    title_->setText(toQString(result_->title));
    decision_->setText(toQString(result_->decision));
    showScores();

    for (Figure& figure : figuresOf(*result_)) {
        FigurePanel* panel = panels_.at(figure.id);
        if (sameRun && figure.categories.empty()) continue;
        panel->setFigure(std::move(figure));
        panel->zoomTo(std::nullopt);
    }
    // Thousands of days would merge into a band, in which the two lines cannot be told apart.
    constexpr double kLegibleDays = 120;
    if (const double last = result_->testDays.back();
        !sameRun && last - result_->testDays.front() > 3 * kLegibleDays) {
        panels_.at("prediction")->zoomTo(Span{last - kLegibleDays, last});
    }
    stability_->present(result_->audit);
    tabs_->setTabVisible(WarningsTab, !result_->audit.ratios.columns.empty());
    notes_->setPlainText(toQString(joined(result_->notes, "\n\n")));
    tabs_->setTabText(NotesTab, tr("Notes (%1)").arg(result_->notes.size()));
    manifest_->setPlainText(toQString(toText(result_->manifest)));
}

void ResultView::showScores() {
    const auto rows = result_->scoreRows();
    scores_->setHeadings(rows.front(), 10);
    scores_->setRows(rows.size() - 1, [rows, model = result_->model](std::size_t row) {
        return TextTable::Row{.cells = rows[row + 1], .bold = rows[row + 1].front() == model};
    });
    scores_->setFixedHeight(scores_->horizontalHeader()->sizeHint().height() +
                            scores_->verticalHeader()->length());
}

}  // namespace digestwin
