#include "core/table.h"

#include <algorithm>

#include "core/csv.h"
#include "core/error.h"
#include "core/text.h"

namespace digestwin {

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
    std::vector<std::string> headings{table.timeName};
    for (const Column& column : table.columns) headings.push_back(column.name);
    CsvWriter csv(headings, unit, table.synthetic);
    for (std::size_t row = 0; row < table.days.size(); ++row) {
        csv.addPlain(formatDay(table.days[row], table.calendar));
        for (const Column& column : table.columns) csv.add(column.values[row]);
        csv.endRow();
    }
    return csv.take();
}

}  // namespace digestwin
