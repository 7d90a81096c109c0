#include "ui/data/inspection_view.h"

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>

#include "core/files.h"
#include "ui/data/column_table.h"
#include "ui/data/quality_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/stability_view.h"
#include "ui/widgets/text_table.h"

namespace digestwin {
namespace {

enum Tab : std::uint8_t { ColumnsTab, DailyTab, QualityTab, WarningsTab, NotesTab };

}  // namespace

InspectionView::InspectionView(const MappingEdit& edit)
    : title_(makeLabel({}, "heading")),
      tabs_(new QTabWidget),
      columns_(new ColumnTable(edit)),
      si_(new QCheckBox(tr("In SI units"))),
      daily_(new TextTable(tr("Daily table"))),
      quality_(new QualityView(edit)),
      stability_(new StabilityView),
      notes_(makeTextPage(tr("Import notes"))) {
    title_->setObjectName("Log title");
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setName(*tabs_, tr("Views of the log"));
    tabs_->setDocumentMode(true);
    tabs_->addTab(columns_, tr("Columns"));
    tabs_->addTab(makeDailyPage(), tr("Daily table"));
    tabs_->addTab(quality_, tr("Quality"));
    tabs_->addTab(stability_, tr("Warnings"));
    tabs_->addTab(notes_, tr("Notes"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(title_);
    layout->addWidget(tabs_, 1);
    connect(stability_, &StabilityView::warningCountChanged, this,
            [this](int count) { tabs_->setTabText(WarningsTab, tr("Warnings (%1)").arg(count)); });
}

QWidget* InspectionView::makeDailyPage() {
    setName(*si_, si_->text());
    QPushButton* save = makeButton(tr("Export table…"));
    auto* top = new QHBoxLayout;
    top->addWidget(si_, 1);
    top->addWidget(save);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addLayout(top);
    layout->addWidget(daily_, 1);
    connect(si_, &QCheckBox::toggled, this, &InspectionView::showDaily);
    connect(save, &QPushButton::clicked, this, [this] {
        askToSave(
            this, tr("Export table"), {tr("CSV table (*.csv)")}, "daily",
            [table = dailyTable(), source = inspection_->import.source](const std::string& path) {
                requireDistinct(path, source->path());
                writeFile(path, toCsvWithUnits(table));
            });
    });
    return page;
}

void InspectionView::present(const Source& source, const Mapping& mapping,
                             std::shared_ptr<const Inspection> inspection) {
    columns_->present(mapping, inspection ? inspection->import.raw.get() : nullptr);
    title_->setText(
        toQString(fileName(source.path()) + (inspection ? ": " + inspection->extent() : "")));
    const bool fresh = std::exchange(inspection_, std::move(inspection)) != inspection_;
    const bool daily = inspection_ && inspection_->log;
    if (!daily) tabs_->setCurrentIndex(ColumnsTab);
    for (const Tab tab : {DailyTab, QualityTab}) tabs_->setTabEnabled(tab, daily);
    tabs_->setTabVisible(WarningsTab, daily && !inspection_->audit.figures.empty());
    if (!fresh) return;

    const std::vector<std::string> notes =
        inspection_ ? inspection_->notes : std::vector<std::string>();
    notes_->setPlainText(toQString(joined(notes, "\n\n")));
    tabs_->setTabText(NotesTab, tr("Notes (%1)").arg(notes.size()));
    tabs_->setTabText(QualityTab,
                      daily ? tr("Quality (%1)").arg(inspection_->flags.size()) : tr("Quality"));
    if (!daily) return;
    showDaily();
    quality_->present(inspection_);
    stability_->present(inspection_->audit);
}

Table InspectionView::dailyTable() const {
    return si_->isChecked() ? inspection_->log->inSi() : inspection_->log->table;
}

void InspectionView::showDaily() {
    const auto table = si_->isChecked()
                           ? std::make_shared<const Table>(dailyTable())
                           : std::shared_ptr<const Table>(inspection_, &inspection_->log->table);
    std::vector<std::string> headings{inspection_->log->timed ? Axis::time(table->calendar).label
                                                              : "Row"};
    for (const Column& column : table->columns) headings.push_back(headingWithUnit(column));
    daily_->setHeadings(headings, 11);
    daily_->setRows(table->days.size(), [table](std::size_t row) {
        TextTable::Row shown{{formatDay(table->days[row], table->calendar)}};
        for (const Column& column : table->columns)
            shown.cells.push_back(formatNumber(column.values[row], 6));
        return shown;
    });
}

}  // namespace digestwin
