#include "ui/data/quality_view.h"

#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include "data/dates.h"
#include "ui/figures/figure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"

namespace digestwin {

QualityView::QualityView(MappingEdit edit)
    : edit_(std::move(edit)),
      column_(makeChoice(tr("Plotted column"))),
      plot_(new FigurePanel("series", Dress::Labelled, column_)),
      from_(new QLineEdit),
      to_(new QLineEdit),
      flags_(new TextTable(tr("Quality flags"))),
      exclusions_(new TextTable(tr("Exclusions"))) {
    column_->setMaxVisibleItems(25);
    flags_->setHeadings({QualityFlag::kHeadings.begin(), QualityFlag::kHeadings.end()},
                        {17, 11, 11, 9});
    flags_->setPlaceholder(tr("Nothing looks wrong."));
    exclusions_->setHeadings({tr("Excluded"), tr("From"), tr("To")}, {11, 11, 10});
    exclusions_->setPlaceholder(tr("Nothing is excluded."));
    QPushButton* restore = makeButton(tr("Include again"));
    restore->setEnabled(false);

    auto* excluded = new QVBoxLayout;
    excluded->addWidget(exclusions_, 1);
    excluded->addWidget(restore);
    auto* tables = new QHBoxLayout;
    tables->addWidget(flags_, 5);
    tables->addLayout(excluded, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addWidget(plot_, 1);
    layout->addLayout(makeSpanRow());
    layout->addLayout(tables, 1);

    connect(column_, &QComboBox::activated, this, &QualityView::showColumn);
    connect(flags_, &TextTable::rowChosen, this, &QualityView::showFlag);
    connect(exclusions_, &TextTable::chosenRowsChanged, restore,
            [this, restore] { restore->setEnabled(!exclusions_->chosenRows().empty()); });
    connect(restore, &QPushButton::clicked, this, [this] {
        const Exclusion chosen =
            inspection_->log->mapping.exclusions.at(exclusions_->chosenRows().front());
        edit_([&](Mapping& mapping) { std::erase(mapping.exclusions, chosen); });
    });
}

QLayout* QualityView::makeSpanRow() {
    auto* row = new QHBoxLayout;
    for (const auto& [field, name] : {std::pair(from_, tr("From")), std::pair(to_, tr("To"))}) {
        setName(*field, name);
        field->setFixedWidth(fontMetrics().horizontalAdvance('0') * 13);
        row->addWidget(makeLabel(name));
        row->addWidget(field);
    }
    for (const bool everyColumn : {false, true}) {
        QPushButton* button = makeButton(everyColumn ? tr("Exclude from every column")
                                                     : tr("Exclude from this column"));
        connect(button, &QPushButton::clicked, this, [this, everyColumn] { exclude(everyColumn); });
        row->addWidget(button);
    }
    row->addStretch();
    return row;
}

void QualityView::present(std::shared_ptr<const Inspection> inspection) {
    const bool sameFile = inspection_ && inspection_->import.source == inspection->import.source;
    inspection_ = std::move(inspection);
    const InputFile& log = *inspection_->log;
    const QString before = sameFile ? column_->currentText() : QString();
    column_->clear();
    for (const Column& column : log.table.columns) column_->addItem(toQString(column.name));
    const auto gas = std::ranges::find_if(log.meanings, isGas, &Meaning::role);
    column_->setCurrentIndex(
        gas == log.meanings.end() ? 0 : static_cast<int>(gas - log.meanings.begin()));
    column_->setCurrentText(before);
    showColumn();
    if (!sameFile) plot_->zoomTo(std::nullopt);

    const Calendar calendar = log.table.calendar;
    for (QLineEdit* field : {from_, to_})
        field->setPlaceholderText(calendar == Calendar::Dates ? "YYYY-MM-DD" : tr("day"));
    flags_->setRows(inspection_->flags.size(), [shown = inspection_, calendar](std::size_t row) {
        return TextTable::Row{shown->flags[row].cells(calendar)};
    });
    exclusions_->setRows(
        log.mapping.exclusions.size(), [exclusions = log.mapping.exclusions](std::size_t row) {
            const auto& [column, first, last, itsCalendar] = exclusions[row];
            return TextTable::Row{{column.empty() ? "All" : column, formatDay(first, itsCalendar),
                                   formatDay(last, itsCalendar)}};
        });
}

void QualityView::showColumn() {
    plot_->setFigure(column_->currentIndex() < 0 ? Figure()
                                                 : inspection_->figureOf(column_->currentIndex()));
}

void QualityView::showFlag(std::size_t index) {
    const QualityFlag& flag = inspection_->flags.at(index);
    column_->setCurrentText(toQString(flag.column));
    showColumn();
    plot_->pointOut(flag.firstDay, flag.lastDay);
    from_->setText(toQString(formatDay(flag.firstDay, inspection_->log->table.calendar)));
    to_->setText(toQString(formatDay(flag.lastDay, inspection_->log->table.calendar)));
}

void QualityView::exclude(bool everyColumn) {
    edit_([&](Mapping& mapping) {
        const Calendar calendar = inspection_->log->table.calendar;
        const Exclusion exclusion{everyColumn ? "" : column_->currentText().toStdString(),
                                  parseDay(from_->text().toStdString(), calendar, "From"),
                                  parseDay(to_->text().toStdString(), calendar, "To"), calendar};
        if (std::ranges::count(mapping.exclusions, exclusion) == 0)
            mapping.exclusions.push_back(exclusion);
    });
}

}  // namespace digestwin
