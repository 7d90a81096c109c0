#include "core/sheet.h"

#include <algorithm>

#include "core/csv.h"
#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

[[noreturn]] void lacks(const Sheet& sheet, std::string_view key) {
    throw InputError("The table {} has no column {}.", inQuotes(sheet.id), inQuotes(key));
}

std::size_t indexOf(const Sheet& sheet, std::string_view key) {
    const auto found = std::ranges::find(sheet.headings, key, &Sheet::Heading::key);
    if (found == sheet.headings.end()) lacks(sheet, key);
    return found - sheet.headings.begin();
}

template <class Value>
std::vector<Value> columnOf(const Sheet& sheet, std::size_t index) {
    std::vector<Value> values;
    for (const auto& row : sheet.rows) {
        if (!std::holds_alternative<Value>(row.at(index)))
            lacks(sheet, sheet.headings.at(index).key);
        values.push_back(std::get<Value>(row[index]));
    }
    return values;
}

}  // namespace

std::vector<double> Sheet::numbers(std::string_view key) const {
    return numbersAt(indexOf(*this, key));
}

std::vector<double> Sheet::numbersAt(std::size_t column) const {
    return columnOf<double>(*this, column);
}

std::vector<std::string> Sheet::texts(std::string_view key) const {
    return columnOf<std::string>(*this, indexOf(*this, key));
}

Sheet Sheet::where(std::string_view key, const Cell& value) const {
    const std::size_t index = indexOf(*this, key);
    Sheet chosen{id, title, finding, headings};
    std::ranges::copy_if(rows, std::back_inserter(chosen.rows),
                         [&](const auto& row) { return row.at(index) == value; });
    return chosen;
}

std::vector<std::string> Sheet::labels() const {
    std::vector<std::string> all(headings.size());
    std::ranges::transform(headings, all.begin(), &Heading::label);
    return all;
}

std::vector<std::string> Sheet::cells(std::size_t row) const {
    std::vector<std::string> all;
    for (const Cell& cell : rows.at(row)) {
        const double* number = std::get_if<double>(&cell);
        all.push_back(number != nullptr ? formatNumber(*number) : std::get<std::string>(cell));
    }
    return all;
}

std::string toCsv(const Sheet& sheet, std::string_view unit, bool synthetic) {
    std::vector<std::string> keys(sheet.headings.size());
    std::ranges::transform(sheet.headings, keys.begin(), &Sheet::Heading::key);
    CsvWriter csv(keys, unit, synthetic);
    for (const auto& row : sheet.rows) {
        for (const Sheet::Cell& cell : row)
            std::visit([&](const auto& value) { csv.add(value); }, cell);
        csv.endRow();
    }
    return csv.take();
}

std::string withUnit(const std::string& label, const std::string& unit) {
    return unit.empty() ? label : label + " (" + typesetUnit(unit) + ")";
}

}  // namespace digestwin
