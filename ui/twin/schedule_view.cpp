#include "ui/twin/schedule_view.h"

#include <QGridLayout>
#include <QPushButton>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "ui/twin/timeline.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/edit_table.h"

namespace digestwin {
namespace {

enum EventColumn : std::uint8_t { DayColumn = 1, DurationColumn, KeyColumn, ValueColumn };

/// In days, unless it ends in "h" or "min".
double durationOf(QString text) {
    double perDay = 1;
    for (const auto& [suffix, count] :
         {std::pair("min", 1440), std::pair("h", 24), std::pair("d", 1)}) {
        if (!text.endsWith(suffix)) continue;
        text.chop(std::ssize(std::string_view(suffix)));
        perDay = count;
    }
    return parseTypedNumber(text.toStdString(), "The duration") / perDay;
}

QString durationText(double days) {
    if (days == 0) return {};
    return toQString(days < 0.25 ? formatQuantity(1440 * days, "min", 5)
                                 : formatQuantity(days, "d", 6));
}

QStringList changeableKeys(const Scenario& scenario) {
    QStringList keys;
    for (const Parameter& parameter : scenario.parameters.table()) {
        if (!parameter.fixedForRun && scenario.whyUnused(parameter.key).empty())
            keys << toQString(parameter.key);
    }
    return keys;
}

}  // namespace

ScheduleView::ScheduleView(Document& document)
    : document_(document),
      timeline_(new Timeline),
      table_(new EditTable(
          tr("Schedule"),
          {tr("Event"), tr("After day"), tr("Lasts"), tr("Parameter"), tr("Value"), tr("Unit")},
          {19, 11, 11, 19, 13})),
      remove_(makeButton(tr("Remove event"))),
      error_(new Message("Schedule error")) {
    QComboBox* kinds = makeChoice(tr("Add an event"));
    kinds->setPlaceholderText(tr("Add an event"));
    for (const std::string_view kind : Event::kKinds) kinds->addItem(toQString(kind));
    kinds->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 18);
    table_->setToolTip(tr("A duration is in days, or ends in h or min"));
    auto* buttons = new QVBoxLayout;
    buttons->addWidget(kinds);
    buttons->addWidget(remove_);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 2, 4, 0);
    layout->setVerticalSpacing(0);
    layout->addWidget(timeline_, 0, 0);
    layout->addLayout(buttons, 0, 1);
    layout->addWidget(error_, 1, 0, 1, 2);
    layout->addWidget(table_, 2, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);

    connect(kinds, &QComboBox::activated, this, [this, kinds](int kind) {
        kinds->setCurrentIndex(-1);
        error_->attempt([&] { add(static_cast<Event::Kind>(kind)); });
    });
    connect(remove_, &QPushButton::clicked, this,
            [this] { replace(&shown_.at(table_->currentRow()), nullptr); });
    connect(table_, &QTableWidget::currentCellChanged, this, [this](int row) {
        remove_->setEnabled(row >= 0);
        timeline_->choose(row);
    });
    connect(table_, &EditTable::edited, this, [this](int row, int column, const QString& text) {
        error_->attempt([&] { editCell(row, column, text); });
        shown_.clear();
        refresh();
    });
    connect(timeline_, &Timeline::chosen, this,
            [this](int row) { table_->setCurrentCell(row, 0); });
    connect(timeline_, &Timeline::moved, this,
            [this](const Event& before, const Event& after, bool continues) {
                error_->attempt([&] { replace(&before, &after, continues); });
            });
    connect(&document, &Document::changed, this, &ScheduleView::refresh);
    remove_->setEnabled(false);
    refresh();
}

void ScheduleView::add(Event::Kind kind) {
    const Scenario& scenario = document_.scenario();
    Event event = Event::of(kind, day_ < scenario.days() ? day_ : scenario.days() / 2);
    if (event.takesKey()) {
        event.key = scenario.recorded("Q_in") == nullptr
                        ? "Q_in"
                        : changeableKeys(scenario).front().toStdString();
        event.value = std::min(1.5 * scenario.parameters[event.key],
                               scenario.parameters.describe(event.key).maximum);
    }
    while (scenario.schedule.rivalOf(event) != nullptr) event.day += 1;
    replace(nullptr, &event);
}

void ScheduleView::editCell(int row, int column, const QString& text) {
    const Scenario& scenario = document_.scenario();
    const Event before = shown_.at(row);
    Event after = before;
    if (column == DayColumn) after.day = parseTypedNumber(text.toStdString(), "The day");
    if (column == DurationColumn) after.durationDays = durationOf(text);
    if (column == KeyColumn) after.value = scenario.parameters[after.key = text.toStdString()];
    if (column == ValueColumn)
        after.value = scenario.parameters.describe(after.key).parse(text.toStdString());
    if (after != before) replace(&before, &after);
}

void ScheduleView::replace(const Event* before, const Event* after, bool continues) {
    Scenario next = document_.scenario();
    if (before != nullptr) next.schedule.remove(*before);
    if (after != nullptr) {
        if (next.schedule.rivalOf(*after) != nullptr)
            throw InputError("{} has an event on day {} already.", after->key, after->day);
        next.schedule.add(*after);
    }
    document_.edit(after != nullptr ? tr("Change event") : tr("Remove event"), std::move(next),
                   continues);
    if (after != nullptr)
        table_->setCurrentCell(static_cast<int>(std::ranges::find(shown_, *after) - shown_.begin()),
                               std::max(0, table_->currentColumn()));
}

void ScheduleView::refresh() {
    const Scenario& scenario = document_.scenario();
    timeline_->present(scenario.schedule.events(), scenario.days());
    if (shown_ == scenario.schedule.events()) return;
    shown_ = scenario.schedule.events();
    const QStringList keys = changeableKeys(scenario);
    std::vector<std::vector<EditTable::Cell>> cells;
    for (const Event& event : shown_) {
        const Parameter& parameter = scenario.parameters.describe(event.key);
        QStringList words;
        for (const std::string_view word : parameter.words) words << toQString(word);
        cells.push_back({{toQString(event.kindName())},
                         {toQString(formatNumber(event.day, 8)), true},
                         {durationText(event.durationDays), event.kind != Event::Kind::Step},
                         {toQString(event.key), event.takesKey(), keys},
                         {toQString(words.isEmpty() ? formatNumber(event.value, 6)
                                                    : parameter.format(event.value)),
                          event.takesValue(), words},
                         {toQString(typesetUnit(event.unit(scenario.parameters)))}});
    }
    table_->setCells(cells);
    remove_->setEnabled(table_->currentRow() >= 0);
}

}  // namespace digestwin
