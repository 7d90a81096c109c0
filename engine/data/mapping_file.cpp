#include "data/mapping_file.h"

#include <algorithm>

#include "core/toml_reader.h"
#include "data/dates.h"

namespace digestwin {
namespace {

constexpr int kFormat = 1;

template <class Enum>
void readWord(TomlReader& reader, const toml::table& table, std::string_view key, Enum& value) {
    if (const auto index = reader.choice(table, key, kWords<Enum>))
        value = static_cast<Enum>(*index);
}

std::string requiredText(TomlReader& reader, const toml::table& table, std::string_view key) {
    if (const auto text = reader.text(table, key)) return *text;
    throw InputError("This entry needs a {}.", inQuotes(key));
}

ColumnMapping columnOf(TomlReader& reader, const toml::table& table) {
    reader.allowOnly(
        table, {"name", "role", "unit", "owner", "readings", "rollover", "basis", "file_unit"});
    ColumnMapping column{.name = requiredText(reader, table, "name"),
                         .unit = reader.text(table, "unit").value_or(""),
                         .owner = reader.text(table, "owner").value_or(""),
                         .rollover = reader.number(table, "rollover"),
                         .fileUnit = reader.text(table, "file_unit").value_or("")};
    readWord(reader, table, "role", column.role);
    readWord(reader, table, "readings", column.readings);
    readWord(reader, table, "basis", column.basis);
    return column;
}

Exclusion exclusionOf(TomlReader& reader, const toml::table& table) {
    reader.allowOnly(table, {"column", "from", "to"});
    const std::string from = requiredText(reader, table, "from");
    const Calendar calendar = parseNumber(from) ? Calendar::DayNumbers : Calendar::Dates;
    return {reader.text(table, "column").value_or(""), parseDay(from, calendar, "from"),
            parseDay(requiredText(reader, table, "to"), calendar, "to"), calendar};
}

Mapping mappingOf(TomlReader& reader, const toml::table& root) {
    reader.requireFormat(root, kFormat);
    // A catalogue entry is a mapping with a [source].
    reader.allowOnly(
        root, {"format", "licence", "citation", "synthetic", "encoding", "sheets", "timeless",
               "date_order", "decimal", "duplicates", "empty_days", "arrangement", "gas_celsius",
               "gas_pressure_hpa", "reactors", "columns", "exclusions", "source"});
    Mapping mapping{.read = {.encoding = reader.text(root, "encoding").value_or(""),
                             .sheets = reader.texts(root, "sheets")},
                    .gasCelsius = reader.number(root, "gas_celsius"),
                    .gasPressureHpa = reader.number(root, "gas_pressure_hpa"),
                    .licence = reader.text(root, "licence").value_or(""),
                    .citation = reader.text(root, "citation").value_or(""),
                    .synthetic = reader.flag(root, "synthetic").value_or(false)};
    if (reader.flag(root, "timeless").value_or(false)) mapping.read.timeColumns.emplace();
    readWord(reader, root, "date_order", mapping.read.dateOrder);
    readWord(reader, root, "decimal", mapping.read.decimalMark);
    readWord(reader, root, "duplicates", mapping.duplicates);
    readWord(reader, root, "empty_days", mapping.emptyDays);
    readWord(reader, root, "arrangement", mapping.arrangement);
    for (const toml::table* table : reader.sections(root, "reactors")) {
        reader.allowOnly(*table, {"name", "volume_m3", "feed_share"});
        mapping.reactors.push_back({requiredText(reader, *table, "name"),
                                    reader.number(*table, "volume_m3"),
                                    reader.number(*table, "feed_share")});
    }
    for (const toml::table* table : reader.sections(root, "columns")) {
        ColumnMapping column = columnOf(reader, *table);
        if (mapping.find(column.name) != nullptr)
            throw InputError("{} is listed twice.", inQuotes(column.name));
        mapping.columns.push_back(std::move(column));
    }
    for (const toml::table* table : reader.sections(root, "exclusions"))
        mapping.exclusions.push_back(exclusionOf(reader, *table));
    reader.leaveLines();
    mapping.validate();
    return mapping;
}

/// Keys with their values. It leaves out those that say nothing.
class Fields {
public:
    Fields& add(std::string_view key, const std::string& text) {
        return text.empty() ? *this : raw(key, tomlText(text));
    }
    Fields& add(std::string_view key, std::optional<double> number) {
        return number ? raw(key, fmt::to_string(*number)) : *this;
    }
    Fields& flag(std::string_view key, bool set) { return set ? raw(key, "true") : *this; }

    template <class Enum>
    Fields& word(std::string_view key, Enum value) {
        return static_cast<int>(value) == 0 ? *this : raw(key, tomlText(wordOf(value)));
    }

    Fields& raw(std::string_view key, std::string_view value) {
        fields_.push_back(fmt::format("{} = {}", key, value));
        return *this;
    }

    /// With an inline table on each line.
    template <class Item, class Describe>
    Fields& list(std::string_view key, const std::vector<Item>& items, const Describe& describe) {
        std::string lines;
        for (const Item& item : items) lines += "  { " + joined(describe(item).fields_) + " },\n";
        return items.empty() ? *this : raw(key, "[\n" + lines + "]");
    }

    [[nodiscard]] std::string lines() const { return joined(fields_, "\n") + "\n"; }

private:
    std::vector<std::string> fields_;
};

}  // namespace

Mapping mappingFromToml(const std::string& text, const std::string& path) {
    return TomlReader::read(path, text, mappingOf);
}

std::string toToml(const Mapping& mapping) {
    std::vector<std::string> sheets(mapping.read.sheets.size());
    std::ranges::transform(mapping.read.sheets, sheets.begin(), tomlText);
    Fields fields;
    fields.raw("format", std::to_string(kFormat))
        .add("licence", mapping.licence)
        .add("citation", mapping.citation);
    fields.flag("synthetic", mapping.synthetic).add("encoding", mapping.read.encoding);
    if (!sheets.empty()) fields.raw("sheets", "[" + joined(sheets) + "]");
    fields.flag("timeless", mapping.read.timeColumns.has_value());
    fields.word("date_order", mapping.read.dateOrder).word("decimal", mapping.read.decimalMark);
    fields.word("duplicates", mapping.duplicates).word("empty_days", mapping.emptyDays);
    fields.word("arrangement", mapping.arrangement);
    fields.add("gas_celsius", mapping.gasCelsius).add("gas_pressure_hpa", mapping.gasPressureHpa);
    fields.list("reactors", mapping.reactors, [](const ReactorDescription& r) {
        return Fields()
            .add("name", r.name)
            .add("volume_m3", r.volumeM3)
            .add("feed_share", r.feedShare);
    });
    fields.list("columns", mapping.columns, [](const ColumnMapping& c) {
        Fields column;
        column.add("name", c.name).word("role", c.role).add("unit", c.unit).add("owner", c.owner);
        return column.word("readings", c.readings)
            .add("rollover", c.rollover)
            .word("basis", c.basis)
            .add("file_unit", c.fileUnit);
    });
    fields.list("exclusions", mapping.exclusions, [](const Exclusion& e) {
        return Fields()
            .add("column", e.column)
            .add("from", formatDay(e.firstDay, e.calendar))
            .add("to", formatDay(e.lastDay, e.calendar));
    });
    return fields.lines();
}

}  // namespace digestwin
