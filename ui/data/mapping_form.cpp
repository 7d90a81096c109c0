#include "ui/data/mapping_form.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "core/error.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/edit_table.h"

namespace digestwin {
namespace {

void editReactor(Mapping& mapping, int row, int field, const QString& text) {
    ReactorDescription& reactor = mapping.reactors.at(row);
    if (field == 1) reactor.volumeM3 = optionalNumber(text, "The volume");
    if (field == 2) reactor.feedShare = optionalNumber(text, "The feed share");
    if (field != 0) return;
    const std::string name = text.toStdString();
    if (std::ranges::count(mapping.reactors, name, &ReactorDescription::name) > 0 ||
        mapping.find(name) != nullptr) {
        throw InputError("The name {} is taken. Choose another.", inQuotes(name));
    }
    for (ColumnMapping& column : mapping.columns) {
        if (column.owner == reactor.name) column.owner = name;
    }
    reactor.name = name;
    if (name.empty()) mapping.reactors.erase(mapping.reactors.begin() + row);
}

}  // namespace

template <class Get>
void MappingForm::addChoice(const QString& name, const QStringList& items, Get get) {
    QComboBox* choice = makeChoice(name, items);
    form_->addRow(name, choice);
    connect(choice, &QComboBox::activated, this, [this, get](int index) {
        edit_([&](Mapping& mapping) {
            get(mapping) = static_cast<std::remove_reference_t<decltype(get(mapping))>>(index);
        });
    });
    showers_.emplace_back([choice, get](Mapping& mapping) {
        choice->setCurrentIndex(static_cast<int>(get(mapping)));
    });
}

template <class Get>
void MappingForm::addField(const QString& name, const QString& placeholder, Get get) {
    constexpr bool kText = std::is_same_v<std::invoke_result_t<Get, Mapping&>, std::string&>;
    auto* field = new QLineEdit;
    setName(*field, name);
    field->setPlaceholderText(placeholder);
    form_->addRow(name, field);
    connect(field, &QLineEdit::editingFinished, this, [this, field, get] {
        if (!field->isModified()) return;
        field->setModified(false);
        edit_([&](Mapping& mapping) {
            if constexpr (kText) {
                get(mapping) = field->text().trimmed().toStdString();
            } else {
                get(mapping) = optionalNumber(field->text(), field->objectName().toStdString());
            }
        });
    });
    showers_.emplace_back([field, get](Mapping& mapping) {
        if (field->isModified()) return;
        if constexpr (kText) {
            field->setText(toQString(get(mapping)));
        } else {
            field->setText(textOf(get(mapping)));
        }
        field->setCursorPosition(0);
    });
}

MappingForm::MappingForm(MappingEdit edit)
    : edit_(std::move(edit)),
      form_(makeForm(this)),
      sheet_(makeChoice(tr("Sheet"))),
      reactors_(new EditTable(tr("Reactors"), {tr("Reactor"), tr("Volume (m³)"), tr("Feed share")},
                              {13, 13})) {
    form_->setVerticalSpacing(4);
    form_->addRow(makeLabel(tr("How to read it"), "section"));
    form_->addRow(tr("Sheet"), sheet_);
    connect(sheet_, &QComboBox::activated, this, [this](int index) {
        edit_([&](Mapping& mapping) {
            mapping.read.sheets.assign(index == 0 ? 0 : 1, sheet_->currentText().toStdString());
            // Another sheet may have other columns.
            std::erase_if(mapping.columns, [](const ColumnMapping& column) {
                return column.role == Role::Time || column.role == Role::Reactor;
            });
        });
    });
    // The items are in the order of the enumerations.
    addChoice(tr("Date order"),
              {tr("Detect"), tr("Day first"), tr("Month first"), tr("Year first")},
              [](Mapping& m) -> auto& { return m.read.dateOrder; });
    addChoice(tr("Decimal mark"), {tr("Detect"), tr("Point"), tr("Comma")},
              [](Mapping& m) -> auto& { return m.read.decimalMark; });
    addChoice(tr("Same time twice"),
              {tr("Ask"), tr("Keep the first"), tr("Keep the last"), tr("Take their mean")},
              [](Mapping& m) -> auto& { return m.duplicates; });
    addChoice(tr("Day without events"), {tr("Ask"), tr("Zero"), tr("Missing")},
              [](Mapping& m) -> auto& { return m.emptyDays; });
    addField(tr("Encoding"), tr("detect"), [](Mapping& m) -> auto& { return m.read.encoding; });

    form_->addRow(makeLabel(tr("The plant"), "section"));
    addReactors();
    addChoice(tr("Layout"), {tr("In parallel"), tr("In series")},
              [](Mapping& m) -> auto& { return m.arrangement; });
    addField(tr("Gas at meter (°C)"), tr("from a column"),
             [](Mapping& m) -> auto& { return m.gasCelsius; });
    addField(tr("Gas at meter (hPa)"), tr("from a column"),
             [](Mapping& m) -> auto& { return m.gasPressureHpa; });
    form_->addRow(makeLabel(tr("Credit"), "section"));
    addField(tr("Licence"), tr("not stated"), [](Mapping& m) -> auto& { return m.licence; });
    addField(tr("Citation"), tr("not stated"), [](Mapping& m) -> auto& { return m.citation; });
}

void MappingForm::addReactors() {
    reactors_->setFixedHeight(5 * (fontMetrics().height() + 9));
    reactors_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    reactors_->setToolTip(tr("In the order of flow. Clear a name to remove its reactor"));
    QPushButton* add = makeButton(tr("Add a reactor"));
    form_->addRow(reactors_);
    form_->addRow(add);
    connect(reactors_, &EditTable::edited, this, [this](int row, int field, const QString& text) {
        edit_([&](Mapping& mapping) { editReactor(mapping, row, field, text); });
    });
    connect(add, &QPushButton::clicked, this, [this] {
        edit_([](Mapping& mapping) {
            std::string name;
            for (std::size_t number = mapping.reactors.size() + 1;
                 name.empty() ||
                 std::ranges::count(mapping.reactors, name, &ReactorDescription::name) > 0;
                 ++number) {
                name = fmt::format("Digester {}", number);
            }
            mapping.reactors.push_back({name});
        });
    });
}

void MappingForm::present(const Mapping& mapping, const std::vector<std::string>& sheets) {
    sheet_->clear();
    sheet_->addItem(tr("All that hold the log"));
    for (const std::string& name : sheets) sheet_->addItem(toQString(name));
    sheet_->setPlaceholderText(toQString(joined(mapping.read.sheets)));
    if (!mapping.read.sheets.empty())
        sheet_->setCurrentIndex(sheet_->findText(sheet_->placeholderText()));
    form_->setRowVisible(sheet_, !sheets.empty() || !mapping.read.sheets.empty());

    Mapping copy = mapping;
    for (const auto& show : showers_) show(copy);
    std::vector<std::vector<EditTable::Cell>> rows;
    for (const ReactorDescription& reactor : mapping.reactors) {
        rows.push_back({{toQString(reactor.name), true},
                        {textOf(reactor.volumeM3), true},
                        {textOf(reactor.feedShare), mapping.arrangement == Arrangement::Parallel}});
    }
    reactors_->setCells(rows);
}

}  // namespace digestwin
