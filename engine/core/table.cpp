#include "core/table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

/// A heading that a spreadsheet shows as it is, and never runs as a formula.
std::string csvText(std::string_view text) {
    const bool formula =
        !text.empty() && std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos;
    if (!formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) {
        return std::string(text);
    }
    std::string cell = formula ? "\"'" : "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

}  // namespace

void requireDailySpan(int firstDay, int lastDay, Calendar calendar) {
    constexpr std::int64_t kLongestDays = 100'000;
    if (std::int64_t{lastDay} - firstDay < kLongestDays) return;
    throw InputError("The rows run from {} to {}, and the limit is {} days. Check those two rows.",
                     formatDay(firstDay, calendar), formatDay(lastDay, calendar), kLongestDays);
}

const Column* Table::find(std::string_view name) const {
    const auto found = std::ranges::find(columns, trimmed(name), &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

const Column& Table::column(std::string_view name) const {
    if (const Column* found = find(name)) return *found;
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), &Column::name);
    throw InputError("There is no column of numbers named {}. {}", inQuotes(name),
                     suggestion(name, names));
}

std::vector<double> Table::daily(const Column& column) const {
    if (days.empty()) return {};
    requireDailySpan(days.front(), days.back(), calendar);
    std::vector<double> values(days.back() - days.front() + 1, kMissing);
    for (std::size_t row = 0; row < days.size(); ++row) {
        values[days[row] - days.front()] = column.values[row];
    }
    return values;
}

std::string toCsv(const Table& table, std::string_view unit) {
    std::string csv = csvText(table.timeName);
    for (const Column& column : table.columns) csv += ',' + csvText(column.name);
    if (!unit.empty()) csv += ",unit";
    if (table.synthetic) csv += ',' + csvText(Table::kSyntheticColumn);
    const std::string ending =
        (unit.empty() ? "" : ',' + csvText(unit)) + (table.synthetic ? ",1\n" : "\n");
    csv += '\n';

    std::array<char, 32> digits{};
    for (std::size_t row = 0; row < table.days.size(); ++row) {
        csv += formatDay(table.days[row], table.calendar);
        for (const Column& column : table.columns) {
            csv += ',';
            if (std::isnan(column.values[row])) continue;
            const auto written = std::to_chars(digits.data(), std::to_address(digits.end()),
                                               column.values[row], std::chars_format::general, 10);
            csv.append(digits.data(), written.ptr);
        }
        csv += ending;
    }
    return csv;
}

}  // namespace digestwin
