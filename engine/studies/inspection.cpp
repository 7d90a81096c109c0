#include "studies/inspection.h"

#include <algorithm>
#include <cmath>

#include "core/qt_text.h"
#include "core/text.h"
#include "data/quality.h"
#include "data/reading/headings.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

Inspection::ColumnSummary summaryOf(const std::vector<double>& values) {
    Inspection::ColumnSummary summary;
    for (const double value : values) {
        const bool present = !std::isnan(value);
        summary.count += present ? 1 : 0;
        summary.sum += present ? value : 0;
    }
    return summary;
}

QJsonObject toJson(const QualityFlag& flag, Calendar calendar) {
    return {{"column", toQString(flag.column)},
            {"problem", toQString(flag.problem)},
            {"from", dayToJson(flag.firstDay, calendar)},
            {"to", dayToJson(flag.lastDay, calendar)},
            {"value", flag.value}};
}

QJsonObject dailyToJson(const InputFile& log) {
    QJsonArray columns;
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        const Column& column = log.table.columns[i];
        const auto [count, sum] = summaryOf(column.values);
        columns.append(QJsonObject{{"name", toQString(column.name)},
                                   {"unit", toQString(column.unit)},
                                   {"role", toQString(wordOf(log.meanings[i].role))},
                                   {"reactor", toQString(log.meanings[i].reactor)},
                                   {"derived", log.meanings[i].derived()},
                                   {"count", static_cast<qint64>(count)},
                                   {"sum", sum}});
    }
    return {{"days", static_cast<qint64>(log.table.days.size())}, {"columns", columns}};
}

}  // namespace

Inspection inspect(Import import, const Monitor& monitor, const ParameterSet& limits) {
    Inspection result{.import = std::move(import)};
    const RawTable& raw = *result.import.raw;
    result.notes = raw.notes;
    std::vector<double> storage;
    for (std::size_t i = 0; i < raw.columns.size(); ++i) {
        result.summaries.push_back(summaryOf(valuesOf(
            raw.columns[i], result.import.mapping.columns[i].role, storage, result.notes)));
    }
    monitor.report("Making daily values", 0);
    PreparationRecord record;
    try {
        result.log = std::make_shared<const InputFile>(finishImport(result.import, &record));
    } catch (const Question& question) {
        result.question = question;
        return result;
    }
    const InputFile& log = *result.log;
    result.notes = log.notes;
    result.beforeExclusions = std::move(record.beforeExclusions);
    result.flags = qualityFlags(log, std::move(record.flags), monitor);
    result.audit = auditPlant(log, proposeDigesters(log, result.notes), limits, result.notes);
    return result;
}

std::string Inspection::extent() const {
    const RawTable& raw = *import.raw;
    const std::string rows = fmt::format("{} rows{}", raw.times.size(),
                                         import.mapping.synthetic ? " of synthetic data" : "");
    if (!raw.calendar) return rows + ", without a time";
    const auto [first, last] = std::ranges::minmax(raw.times);
    const auto day = [&](double time) {
        return formatDay(static_cast<int>(std::floor(time)), *raw.calendar);
    };
    return fmt::format("{}, from {}{} to {}", rows, raw.calendar == Calendar::Dates ? "" : "day ",
                       day(first), day(last));
}

Figure Inspection::figureOf(std::size_t column) const {
    const Table& table = log->table;
    const Column& values = table.columns.at(column);
    Figure figure{.id = "series",
                  .title = values.name,
                  .caption = log->name(),
                  .x = log->timed ? Axis::time(table.calendar) : Axis{"Row"},
                  .y = {"Value", values.unit},
                  .series = {lineOverDays("Daily value", table.days, values.values, 0)},
                  .synthetic = table.synthetic};
    if (const Role role = log->meanings[column].role; role != Role::Other)
        figure.y.label = wordOf(role);
    const auto mark = [&](Series& series, const std::vector<double>& from, int firstDay,
                          int lastDay) {
        for (auto day = std::ranges::lower_bound(table.days, firstDay);
             day != table.days.end() && *day <= lastDay; ++day) {
            if (std::isnan(from[day - table.days.begin()])) continue;
            series.x.push_back(*day);
            series.y.push_back(from[day - table.days.begin()]);
        }
    };
    Series flagged{.name = "Flagged", .mark = Mark::Points, .colour = 5};
    for (const QualityFlag& flag : flags) {
        if (flag.column == values.name) mark(flagged, values.values, flag.firstDay, flag.lastDay);
    }
    Series excluded{.name = "Excluded", .mark = Mark::Points, .reference = true};
    for (const Exclusion& exclusion : log->mapping.exclusions) {
        if (!exclusion.column.empty() && exclusion.column != values.name) continue;
        figure.bands.push_back({exclusion.firstDay - 0.5, exclusion.lastDay + 0.5, "excluded"});
        if (const Column* original = beforeExclusions.find(values.name))
            mark(excluded, original->values, exclusion.firstDay, exclusion.lastDay);
    }
    for (const Series& series : {flagged, excluded}) {
        if (!series.x.empty()) figure.series.push_back(series);
    }
    return figure;
}

QJsonObject toJson(const Inspection& inspection) {
    const RawTable& raw = *inspection.import.raw;
    const Mapping& mapping = inspection.import.mapping;
    QJsonArray columns;
    for (std::size_t i = 0; i < raw.columns.size(); ++i) {
        const ColumnMapping& column = mapping.columns[i];
        if (raw.columns[i].time || raw.columns[i].text) continue;
        columns.append(QJsonObject{{"name", toQString(column.name)},
                                   {"unit", toQString(column.unit)},
                                   {"role", toQString(wordOf(column.role))},
                                   {"owner", toQString(column.owner)},
                                   {"count", static_cast<qint64>(inspection.summaries[i].count)},
                                   {"sum", inspection.summaries[i].sum}});
    }
    QJsonArray reactors;
    for (const ReactorDescription& reactor : mapping.reactors)
        reactors.append(toQString(reactor.name));
    const auto [first, last] = std::ranges::minmax(raw.times);
    const auto day = [&](double time) {
        return raw.calendar ? dayToJson(static_cast<int>(std::floor(time)), *raw.calendar)
                            : QJsonValue();
    };
    QJsonObject json{{"rows", static_cast<qint64>(raw.times.size())},
                     {"first_date", day(first)},
                     {"last_date", day(last)},
                     {"synthetic", mapping.synthetic},
                     {"notes", toJson(inspection.notes)},
                     {"columns", columns},
                     {"reactors", reactors}};
    if (!inspection.log) return json;

    const Calendar calendar = inspection.log->table.calendar;
    QJsonArray flags;
    for (const QualityFlag& flag : inspection.flags) flags.append(toJson(flag, calendar));
    json["daily"] = dailyToJson(*inspection.log);
    json["quality"] = flags;
    addWarnings(json, inspection.audit.episodes, calendar);
    return json;
}

std::string headingWithUnit(const Column& column) {
    const std::string written = unitOf(column.name);
    if (written == column.unit || column.unit.empty()) return column.name;
    // The unit of "Q_m3_d" is written with an underscore.
    std::string slashed = column.name;
    std::ranges::replace(slashed, '_', '/');
    const std::size_t at = written.empty() ? std::string::npos : slashed.rfind(written);
    std::string heading = column.name;
    return at == std::string::npos ? heading + " (" + column.unit + ")"
                                   : heading.replace(at, written.size(), column.unit);
}

std::string toCsvWithUnits(Table table) {
    if (table.calendar == Calendar::Dates) table.timeName = "Date";
    for (Column& column : table.columns) column.name = headingWithUnit(column);
    return toCsv(table);
}

}  // namespace digestwin
