#include "data/plant_log.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "data/daily_values.h"
#include "data/derived.h"
#include "data/reading/numbers.h"

namespace digestwin {
namespace {

void exclude(PlantLog& log, const Exclusion& exclusion) {
    Table& table = log.table;
    if (exclusion.calendar != table.calendar)
        throw InputError(
            "An exclusion is in dates where the log has day numbers, or the other way round.");
    const auto first =
        std::ranges::lower_bound(table.days, exclusion.firstDay) - table.days.begin();
    const auto last = std::ranges::upper_bound(table.days, exclusion.lastDay) - table.days.begin();
    for (Column& column : table.columns) {
        if (!exclusion.column.empty() && exclusion.column != column.name) continue;
        std::fill(column.values.begin() + first, column.values.begin() + last, kMissing);
    }
}

}  // namespace

const std::vector<double>& valuesOf(const RawColumn& column, Role role,
                                    std::vector<double>& storage, std::vector<std::string>& notes) {
    const auto dash = [&](const RawColumn::Text& text) {
        return isDash(column.labels[text.label]);
    };
    const auto dashes = std::ranges::count_if(column.texts, dash);
    if (dashes == 0 || column.text) return column.values;
    notes.push_back(fmt::format("In {}, a dash is read as {} ({} cells).", inQuotes(column.name),
                                isFeed(role) ? "zero" : "missing", dashes));
    if (!isFeed(role)) return column.values;
    storage = column.values;
    for (const RawColumn::Text& text : column.texts) {
        if (dash(text)) storage[text.row] = 0;
    }
    return storage;
}

PlantLog prepare(const RawTable& raw, const Mapping& mapping, PreparationRecord* record) {
    mapping.validate();
    std::vector<QualityFlag> flags;
    PlantLog log = dailyValues(raw, mapping, flags);
    if (record != nullptr) *record = {std::move(flags), log.table};

    // Before, so that nothing is derived from excluded days, and after, for the derived columns.
    for (const Exclusion& exclusion : mapping.exclusions) exclude(log, exclusion);
    addDerivedColumns(log, mapping);
    for (const Exclusion& exclusion : mapping.exclusions) {
        exclude(log, exclusion);
        const bool known = exclusion.column.empty() || log.table.find(exclusion.column) != nullptr;
        log.notes.push_back(
            fmt::format("{} from {} to {}: {}.",
                        exclusion.column.empty() ? "Every column" : inQuotes(exclusion.column),
                        formatDay(exclusion.firstDay, exclusion.calendar),
                        formatDay(exclusion.lastDay, exclusion.calendar),
                        known ? "excluded" : "to be excluded, but there is no such column"));
    }
    return log;
}

std::vector<std::string> QualityFlag::cells(Calendar calendar) const {
    return {column.empty() ? "All" : column, formatDay(firstDay, calendar),
            formatDay(lastDay, calendar), formatNumber(value), problem};
}

std::size_t PlantLog::indexOf(std::string_view name, std::string_view reactor) const {
    if (const Column* column = table.find(name)) return column - table.columns.data();
    std::vector<std::string> reactors;
    for (std::size_t i = 0; i < meanings.size(); ++i) {
        if (meanings[i].source != trimmed(name)) continue;
        if (meanings[i].reactor == reactor) return i;
        reactors.push_back(meanings[i].reactor);
    }
    if (reactors.empty()) return &table.column(name) - table.columns.data();
    throw InputError("{} has a series for each reactor. Name one of them: {}.", inQuotes(name),
                     joined(reactors));
}

std::vector<std::size_t> PlantLog::measured(Role role, std::string_view reactor) const {
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < meanings.size(); ++i) {
        if (meanings[i].role == role && meanings[i].reactor == reactor && !meanings[i].derived())
            columns.push_back(i);
    }
    return columns;
}

std::optional<std::valarray<double>> PlantLog::inSi(std::size_t column, Dimension dimension) const {
    const auto unit = parseUnit(table.columns[column].unit);
    if (!unit || unit->dimension != dimension) return std::nullopt;
    const std::valarray written(table.columns[column].values.data(), table.days.size());
    return written * unit->scale + unit->offset;
}

Table PlantLog::inSi() const {
    Table converted = table;
    for (Column& column : converted.columns) {
        const auto unit = parseUnit(column.unit);
        if (!unit) continue;
        for (double& value : column.values) value = unit->toSi(value);
        column.unit = unit->siName() + (unit->substance.empty() ? "" : " as " + unit->substance);
    }
    return converted;
}

void PlantLog::requireTime() const {
    if (timed) return;
    throw InputError(
        "No column gives the time, which this needs. Add one of dates, or one of day numbers "
        "headed 'Day'.");
}

}  // namespace digestwin
