#include "ui/twin/run_tables.h"

#include <QCheckBox>

#include "core/files.h"
#include "studies/twin/energy.h"
#include "ui/figures/figure_panel.h"
#include "ui/twin/schedule_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/episode_table.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/sheet_view.h"

namespace digestwin {
namespace {

enum Tab : std::uint8_t { WarningsTab, ScheduleTab, BalancesTab, EnergyTab };

}  // namespace

RunTables::RunTables(Document& document)
    : warnings_(new EpisodeTable(tr("Twin warnings"))),
      schedule_(new ScheduleView(document)),
      balances_(new TextTable(tr("Balances"))),
      energy_(new SheetView("Energy",
                            [this](QWidget* parent) {
                                askToSave(parent, tr("Energy"), {tr("CSV table (*.csv)")}, "energy",
                                          [this](const std::string& path) {
                                              writeFile(path,
                                                        toCsv(energyOf(*result_), "kWh/d", true));
                                          });
                            })),
      heat_(new FigurePanel("energy", Dress::Labelled)) {
    setName(*this, tr("Tables of the run"));
    addTab(warnings_, tr("Warnings"));
    addTab(schedule_, {});
    addTab(balances_, tr("Balances"));
    addTab(makePage({{{{energy_, 2}, {heat_, 1}}}}), tr("Energy"));
    widget(EnergyTab)->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QCheckBox* stable = warnings_->makeStableSwitch();
    setCornerWidget(stable);

    connect(this, &QTabWidget::currentChanged, stable,
            [stable](int tab) { stable->setEnabled(tab == WarningsTab); });
    connect(warnings_, &EpisodeTable::warningCountChanged, this, [this](int count) {
        if (const QString text = tr("Warnings (%1)").arg(count); text != tabText(WarningsTab))
            setTabText(WarningsTab, text);
    });
    connect(warnings_, &EpisodeTable::episodeChosen, this,
            [this](const Episode& episode) { Q_EMIT dayChosen(episode.firstDay); });
    connect(this, &QTabWidget::currentChanged, this, &RunTables::showEnergy);
    const auto countEvents = [this, &document] {
        if (const QString text =
                tr("Schedule (%1)").arg(document.scenario().schedule.events().size());
            text != tabText(ScheduleTab))
            setTabText(ScheduleTab, text);
    };
    connect(&document, &Document::changed, this, countEvents);
    countEvents();
}

int RunTables::wantedHeight() const {
    return std::array{135, 225, 135, 300}.at(currentIndex());
}

void RunTables::present(std::shared_ptr<const SimulationResult> result) {
    const Sheet sheet = result->balanceSheet();
    if (!result_) balances_->setHeadings(sheet.labels(), 13);
    result_ = std::move(result);
    warnings_->setEpisodes(result_->episodes, Calendar::DayNumbers);
    balances_->setRows(sheet.rows.size(),
                       [sheet](std::size_t row) { return TextTable::Row{sheet.cells(row)}; });
    showEnergy();
}

void RunTables::showEnergy() {
    if (!result_ || currentIndex() != EnergyTab) return;
    const Sheet sheet = energyOf(*result_);
    heat_->setFigure(energyFigure(sheet));
    energy_->present(sheet);
}

void RunTables::setPlayhead(int day, bool playing) {
    warnings_->revealUpTo(playing ? day : std::numeric_limits<int>::max());
    schedule_->setDay(day);
}

}  // namespace digestwin
