#include "ui/train/results/result_view.h"

#include <QFontDatabase>
#include <QHeaderView>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "core/text.h"
#include "studies/manifest.h"
#include "studies/report/run_figures.h"
#include "studies/training_figures.h"
#include "ui/figures/figure_panel.h"
#include "ui/train/results/outlook_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/lazy_tabs.h"
#include "ui/widgets/stability_view.h"
#include "ui/widgets/text_table.h"

namespace digestwin {

ResultView::ResultView(const Document& document)
    : document_(document),
      title_(makeLabel({}, "heading")),
      decision_(makeLabel()),
      scores_(new TextTable(tr("Scores"))),
      tabs_(new LazyTabs(tr("Results"))),
      stability_(new StabilityView),
      notes_(makeTextPage(tr("Notes"))),
      manifest_(makeTextPage(tr("Manifest"))) {
    title_->setObjectName("Result title");
    decision_->setObjectName("Decision");
    title_->setWordWrap(true);
    decision_->setWordWrap(true);
    scores_->setSelectionMode(QAbstractItemView::NoSelection);

    scores_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scores_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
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

    tabs_->addTab(makePlots(), tr("Plots"));
    setEvidenceTabs();
    tabs_->addTab(stability_, tr("Warnings"));
    tabs_->addTab(notes_, tr("Notes"));
    tabs_->addTab(manifest_, tr("Manifest"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(card);
    layout->addWidget(tabs_, 1);
    connect(stability_, &StabilityView::warningCountChanged, this, [this](int count) {
        tabs_->setTabText(tabs_->indexOf(stability_), tr("Warnings (%1)").arg(count));
    });
}

QWidget* ResultView::makePlots() {
    const auto panel = [this](const char* id) {
        return panels_[id] = new FigurePanel(id, Dress::Labelled);
    };
    return makePage({{{{panel("prediction"), 46}, {panel("parity"), 27}, {panel("loss"), 27}}},
                     {{{panel("residuals"), 33}, {panel("histogram"), 27}, {panel("shap"), 40}}}});
}

std::vector<Figure> ResultView::allFigures() const {
    return allFiguresOf(*result_);
}

QWidget* ResultView::makeSaveButton() {
    QPushButton* button = makeButton(tr("Save"));
    auto* menu = new QMenu(button);
    const auto offer = [&](const QString& what, const QString& filter, const QString& name,
                           std::string (*contents)(const TrainingResult&)) {
        menu->addAction(what + "…", this, [=, this] {
            saveBeside(
                result_, this, what, name,
                [result = result_, contents] { return contents(*result); }, filter);
        });
    };
    offer(
        tr("Predictions"), tr("CSV table (*.csv)"), "predictions",
        [](const TrainingResult& result) { return toCsv(result.predictionsTable(), result.unit); });
    offer(tr("SHAP values"), tr("CSV table (*.csv)"), "shap",
          [](const TrainingResult& result) { return toCsv(result.shapTable(), result.unit); });
    offer(tr("Scores and manifest"), tr("JSON file (*.json)"), "summary",
          [](const TrainingResult& result) { return toText(toJson(result)); });
    menu->addAction(tr("All figures…"), this, [this] { askToExportAll(this, allFigures()); });
    button->setMenu(menu);
    return button;
}

void ResultView::present(SharedResult result) {
    // As its SHAP sample grows, a result is shown again, and the user's zoom and choices stay.
    const bool sameRun = result_ && result_->manifest == result->manifest;
    result_ = std::move(result);
    title_->setText(toQString(result_->title));
    decision_->setText(toQString(result_->decision));
    showScores();

    for (Figure& figure : figuresOf(*result_)) {
        if (sameRun && figure.categories.empty()) continue;
        FigurePanel* panel = panels_.at(figure.id);
        panel->setFigure(std::move(figure));
        panel->zoomTo(std::nullopt);
    }
    // Thousands of days would merge into a band, in which the two lines cannot be told apart.
    constexpr double kLegibleDays = 120;
    if (const double last = result_->testDays.back();
        !sameRun && last - result_->testDays.front() > 3 * kLegibleDays) {
        panels_.at("prediction")->zoomTo(Span{last - kLegibleDays, last});
    }
    std::map<QString, QString> chosen;
    for (const QComboBox* choice : tabs_->findChildren<QComboBox*>())
        chosen[choice->objectName()] = choice->currentText();
    setEvidenceTabs();
    for (QComboBox* choice : tabs_->findChildren<QComboBox*>()) {
        if (sameRun) choice->setCurrentText(chosen[choice->objectName()]);
    }
    stability_->present(result_->audit);
    tabs_->setTabVisible(tabs_->indexOf(stability_), !result_->audit.figures.empty());
    notes_->setPlainText(toQString(joined(result_->notes, "\n\n")));
    tabs_->setTabText(tabs_->indexOf(notes_), tr("Notes (%1)").arg(result_->notes.size()));
    manifest_->setPlainText(toQString(toText(result_->manifest)));
}

void ResultView::setEvidenceTabs() {
    using Make = std::function<QWidget*(const SharedResult&)>;
    const auto offer = [&](const QString& title, bool present, const Make& make) {
        tabs_->setPage(title, present ? [make, result = result_] { return make(result); }
                                      : std::function<QWidget*()>());
    };
    const auto has = [&](const char* sheet) { return result_ && result_->sheet(sheet) != nullptr; };
    const bool forecast = result_ && result_->manifest["study"] == "forecast";
    offer(tr("Days ahead"), forecast,
          [this](const SharedResult& result) { return new OutlookPage(result, document_); });
    offer(tr("Leaderboard"), has("leaderboard"), makeLeaderboardPage);
    offer(tr("Folds"), forecast, makeFoldsPage);
    offer(tr("Explanation"), result_ != nullptr, makeExplanationPage);
    offer(tr("Physics"), has("audit"), makePhysicsPage);
    offer(tr("Networks"), has("epochs"), makeNetworksPage);
    offer(tr("Gompertz"), has("shares"), makeCodigestionPage);
    offer(tr("Stress tests"), has("noise"), makeStressPage);
}

void ResultView::showScores() {
    auto rows = result_->scoreRows();
    if (result_->sheet("leaderboard") != nullptr) {
        // The others are on that tab.
        const auto other = [&](const auto& row) { return row.front() != result_->model; };
        rows.erase(std::remove_if(rows.begin() + 2, rows.end(), other), rows.end());
    }
    scores_->setHeadings(rows.front(), 10);

    scores_->setRows(rows.size() - 1, [rows, model = result_->model](std::size_t row) {
        return TextTable::Row{.cells = rows[row + 1], .bold = rows[row + 1].front() == model};
    });
    scores_->setFixedHeight(scores_->horizontalHeader()->sizeHint().height() +
                            scores_->verticalHeader()->length());
    fitScores();
}

void ResultView::resizeEvent(QResizeEvent* /*event*/) {
    if (result_) fitScores();
}

// In large type, the last columns give way. The leaderboard and the saved scores have them too.
void ResultView::fitScores() {
    QHeaderView& header = *scores_->horizontalHeader();
    header.setStretchLastSection(false);
    for (int column = 0; column < header.count(); ++column) header.showSection(column);
    fitColumns(*scores_);
    const int room = width() - 24;
    for (int column = header.count() - 1; column > 2 && header.length() > room; --column)
        header.hideSection(column);
    const int air =
        std::max(0, room - header.length()) / (header.count() - header.hiddenSectionCount());
    for (int column = 0; column < header.count(); ++column)
        header.resizeSection(column, header.sectionSize(column) + air);
}

}  // namespace digestwin
