#include "studies/newer_rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.h"
#include "data/question.h"

namespace digestwin {

void spanDays(Table& table, int firstDay, int lastDay) {
    requireDailySpan(firstDay, lastDay, table.calendar);
    for (Column& column : table.columns) {
        std::vector<double> values(lastDay - firstDay + 1, kMissing);
        for (std::size_t row = 0; row < table.days.size() && table.days[row] <= lastDay; ++row)
            values[table.days[row] - firstDay] = column.values[row];
        column.values = std::move(values);
    }
    table.days.resize(lastDay - firstDay + 1);
    std::iota(table.days.begin(), table.days.end(), firstDay);
}

void requireSameCalendar(const Table& given, const Table& log, std::string_view what) {
    if (given.calendar == log.calendar) return;
    throw InputError("The model's log has {}, and so must the {}.",
                     log.calendar == Calendar::Dates ? "dates" : "day numbers", what);
}

void requireSameUnit(const Column& given, const Column& own, std::string_view what) {
    if (given.unit.empty() || own.unit.empty() || folded(given.unit) == folded(own.unit)) return;
    throw InputError("In the {}, {} is in {}, but the model learnt it in {}.", what,
                     inQuotes(own.name), given.unit, own.unit);
}

Import beginLike(const InputFile& log, const std::string& path, Mapping given) {
    const auto source = Source::ofFile(path);
    try {
        return beginImport(source, given);
    } catch (const Question& question) {
        // A few rows may not show their order of day and month, where the model's own log does.
        if (question.topic() != Question::Topic::DateOrder) throw;
        given.read.dateOrder = beginImport(log.source, log.mapping).raw->dateOrder;
        return beginImport(source, given);
    }
}

std::shared_ptr<const PlantLog> readNewerLog(const InputFile& log, const std::string& path,
                                             const ReadOptions& read) {
    Mapping given = log.mapping;
    given.read = read;
    return std::make_shared<const PlantLog>(finishImport(beginLike(log, path, given)));
}

void mergeRows(Table& table, const Table& newer, std::vector<std::string>& notes) {
    requireSameCalendar(newer, table, "newer log");
    constexpr int kLongGapDays = 31;
    int before = table.days.back();
    for (const int day : newer.days) {
        if (day - before > kLongGapDays) {
            notes.push_back(
                fmt::format("The newer log has no row between {} and {}. Check those dates.",
                            formatDay(before, table.calendar), formatDay(day, table.calendar)));
        }
        before = std::max(before, day);
    }
    spanDays(table, table.days.front(), std::max(table.days.back(), newer.days.back()));
    for (Column& own : table.columns) {
        const Column* given = newer.find(own.name);
        if (given == nullptr) continue;
        requireSameUnit(*given, own, "newer log");
        for (std::size_t row = 0; row < newer.days.size(); ++row) {
            const int day = newer.days[row];
            if (day >= table.days.front() && !std::isnan(given->values[row]))
                own.values[day - table.days.front()] = given->values[row];
        }
    }
    table.synthetic |= newer.synthetic;
}

}  // namespace digestwin
