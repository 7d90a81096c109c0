#include "ui/twin/run_tables.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QPushButton>

#include "core/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/episode_table.h"

namespace digestwin {
namespace {

enum Tab : std::uint8_t { WarningsTab, ScheduleTab };

}  // namespace

RunTables::RunTables(Document& document)
    : document_(document),
      warnings_(new EpisodeTable(tr("Twin warnings"))),
      events_(new TextTable(tr("Schedule"))),
      balance_(new TextTable(tr("COD balance"))) {
    setName(*this, tr("Tables of the run"));
    addTab(warnings_, tr("Warnings"));
    addTab(makeSchedulePage(), {});
    addTab(balance_, tr("COD balance"));
    balance_->setHeadings({tr("Fed"), tr("Left as methane"), tr("Left in the effluent"),
                           tr("Gained by the tanks"), tr("Share unaccounted for")},
                          {22, 22, 22, 22});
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
    connect(&document, &Document::changed, this, &RunTables::showSchedule);
    showSchedule();
}

QWidget* RunTables::makeSchedulePage() {
    events_->setHeadings({tr("After day"), tr("Parameter"), tr("Becomes")}, {12, 24});
    events_->setPlaceholder(tr("No events. Move a slider while the run plays to add one."));
    QPushButton* remove = makeButton(tr("Remove event"));
    remove->setEnabled(false);
    auto* page = new QWidget;
    auto* layout = new QHBoxLayout(page);
    layout->setContentsMargins(0, 0, 4, 0);
    layout->addWidget(events_, 1);
    layout->addWidget(remove, 0, Qt::AlignVCenter);

    const auto eventAt = [this](std::size_t row) {
        return document_.scenario().schedule.events().at(row);
    };
    connect(events_, &TextTable::chosenRowsChanged, remove,
            [this, remove] { remove->setEnabled(!events_->chosenRows().empty()); });
    connect(events_, &TextTable::rowChosen, this,
            [this, eventAt](std::size_t row) { Q_EMIT dayChosen(eventAt(row).day); });
    connect(remove, &QPushButton::clicked, this, [this, eventAt] {
        Scenario next = document_.scenario();
        next.schedule.remove(eventAt(events_->chosenRows().front()));
        document_.edit(tr("Remove event"), std::move(next));
    });
    return page;
}

void RunTables::showSchedule() {
    const std::size_t count = document_.scenario().schedule.events().size();
    if (const QString text = tr("Schedule (%1)").arg(count); text != tabText(ScheduleTab))
        setTabText(ScheduleTab, text);
    events_->setRows(count, [scenario = document_.scenario()](std::size_t row) {
        const Event& event = scenario.schedule.events()[row];
        return TextTable::Row{
            {std::to_string(event.day), event.key,
             formatQuantity(event.value, scenario.parameters.describe(event.key).unit, 6)}};
    });
}

void RunTables::present(const SimulationResult& result) {
    warnings_->setEpisodes(result.episodes, Calendar::DayNumbers);
    balance_->setRows(1, [cod = result.cod](std::size_t) {
        const auto kg = [](double mass) { return formatQuantity(mass, "kg"); };
        return TextTable::Row{{kg(cod.fedKg), kg(cod.methaneKg), kg(cod.effluentKg),
                               kg(cod.gainedKg), formatNumber(cod.relativeGap(), 2)}};
    });
}

void RunTables::setPlayhead(int day, bool playing) {
    warnings_->revealUpTo(playing ? day : std::numeric_limits<int>::max());
}

}  // namespace digestwin
