#include "ui/data/column_table.h"

namespace digestwin {
namespace {

enum Field : std::uint8_t {
    NameField,
    RoleField,
    UnitField,
    OwnerField,
    ReadingsField,
    RolloverField,
    BasisField
};

constexpr const char* kPlant = "the plant";

QStringList ownersFor(const ColumnMapping& column, const Mapping& mapping) {
    QStringList owners{kPlant};
    if (std::ranges::count(mapping.columns, Role::Reactor, &ColumnMapping::role) > 0)
        owners << ColumnMapping::kEachReactor;
    for (const ReactorDescription& reactor : mapping.reactors) owners << toQString(reactor.name);
    if (!describesFeed(column.role)) return owners;
    for (const ColumnMapping& other : mapping.columns) {
        if (isFeed(other.role)) owners << toQString(other.name);
    }
    return owners;
}

void setRole(Mapping& mapping, ColumnMapping& column, Role role) {
    const bool wasTime = std::exchange(column.role, role) == Role::Time;
    if (role == Role::Reactor) {
        // The rows now belong to reactors, so whose each column is has to be proposed again.
        for (ColumnMapping& other : mapping.columns) {
            if (other.owner.empty()) other.owner = ColumnMapping::kEachReactor;
            if (other.role == Role::Reactor && &other != &column) other.role = Role::Other;
        }
    }
    if (!wasTime && role != Role::Time) return;
    const bool timed = std::ranges::count(mapping.columns, Role::Time, &ColumnMapping::role) > 0;
    mapping.read.timeColumns = timed ? std::nullopt : std::optional(std::vector<std::string>());
}

void apply(Mapping& mapping, int row, int field, const QString& text) {
    ColumnMapping& column = mapping.columns.at(row);
    switch (field) {
    case RoleField: setRole(mapping, column, fromWord<Role>(text)); break;
    case UnitField: column.unit = text.toStdString(); break;
    case OwnerField: column.owner = text == kPlant ? "" : text.toStdString(); break;
    case ReadingsField: column.readings = fromWord<Readings>(text); break;
    case RolloverField: column.rollover = optionalNumber(text, "The rollover"); break;
    default: column.basis = fromWord<Basis>(text);
    }
}

}  // namespace

ColumnTable::ColumnTable(MappingEdit edit)
    : EditTable(tr("Columns"),
                {tr("Column"), tr("Role"), tr("Unit"), tr("Belongs to"), tr("Readings"),
                 tr("Rollover"), tr("Gas basis"), tr("First cells")},
                {20, 20, 9, 14, 14, 9, 12}),
      edit_(std::move(edit)) {
    horizontalHeaderItem(ReadingsField)
        ->setToolTip(tr("A rate is averaged over the day, a running total gives its advance, and "
                        "amounts per event are added"));
    horizontalHeaderItem(BasisField)
        ->setToolTip(tr("Normal is dry gas at 0 °C and 1013.25 hPa. Dry and saturated gas is at "
                        "the meter's conditions, and is converted"));
    connect(this, &EditTable::edited, this, [this](int row, int field, const QString& text) {
        edit_([&](Mapping& mapping) { apply(mapping, row, field, text); });
    });
}

void ColumnTable::present(const Mapping& mapping, const RawTable* raw) {
    const QStringList roles = wordList<Role>();
    std::vector<std::vector<Cell>> rows;
    for (const ColumnMapping& column : mapping.columns) {
        const bool measured = column.role != Role::Time && column.role != Role::Reactor;
        const auto offered = [](bool applies, std::string_view text,
                                const QStringList& choices = {}) {
            return applies ? Cell{toQString(text), true, choices} : Cell();
        };
        const bool previewed = raw != nullptr && raw->columns.size() == mapping.columns.size();
        rows.push_back(
            {{toQString(column.name)},
             offered(true, wordOf(column.role), roles),
             offered(measured, column.unit),
             offered(measured, column.owner.empty() ? kPlant : column.owner,
                     ownersFor(column, mapping)),
             offered(isGas(column.role) || isFeed(column.role) || column.role == Role::Other,
                     wordOf(column.readings), wordList<Readings>()),
             offered(column.readings == Readings::RunningTotal,
                     textOf(column.rollover).toStdString()),
             offered(isGas(column.role), wordOf(column.basis), wordList<Basis>()),
             {previewed ? toQString(raw->columns[rows.size()].sample) : QString()}});
    }
    setCells(rows);
}

}  // namespace digestwin
