#include "studies/manifest.h"

#include <QJsonDocument>

#include "audit/stability.h"
#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "data/dates.h"
#include "data/mapping_file.h"
#include "learn/boosted_trees.h"
#include "process/scenario_file.h"

namespace digestwin {
namespace {

QJsonObject toJson(const Episode& episode, Calendar calendar) {
    QJsonObject json{{"place", toQString(episode.place)},
                     {"check", toQString(episode.check)},
                     {"state", toQString(nameOf(episode.worst.severity))},
                     {"from", dayToJson(episode.firstDay, calendar)},
                     {"to", dayToJson(episode.lastDay, calendar)},
                     {"worst_on", dayToJson(episode.worst.day, calendar)},
                     {"value", episode.worst.value},
                     {"unit", toQString(episode.unit)},
                     {"threshold", episode.worst.threshold}};
    if (episode.criticalThreshold) json["critical_threshold"] = *episode.criticalThreshold;
    if (!episode.limitedBy.empty()) json["growth_limited_by"] = toQString(episode.limitedBy);
    return json;
}

QJsonValue toJson(const Sheet::Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) return toQString(*text);
    return std::get<double>(cell);
}

}  // namespace

std::string_view programVersion() {
    return DIGESTWIN_VERSION;
}

QJsonObject startManifest(std::string_view study) {
    return {{"study", toQString(study)},
            {"versions", QJsonObject{{"digestwin", toQString(programVersion())},
                                     {"qt", qVersion()},
                                     {"xgboost", toQString(xgboostVersion())}}}};
}

QJsonObject toJson(const InputFile& file) {
    const auto stated = [](const std::string& text) {
        return toQString(text.empty() ? "not stated" : text);
    };
    return {{"file", toQString(file.source->path())},
            {"sha256", toQString(file.source->hash())},
            {"licence", stated(file.mapping.licence)},
            {"citation", stated(file.mapping.citation)},
            {"mapping_toml", toQString(toToml(file.mapping))}};
}

QJsonObject toJson(const Scenario& scenario) {
    QJsonObject json{{"scenario_toml", toQString(toToml(scenario))}};
    if (scenario.recordedFeed) json["feed_sha256"] = toQString(scenario.recordedFeed->sha256);
    return json;
}

QJsonObject toJson(const ParameterSet& parameters) {
    QJsonObject json;
    for (const Parameter& parameter : parameters.table()) {
        json[toQString(parameter.key)] = parameters[parameter.key];
    }
    return json;
}

QJsonArray toJson(const std::vector<std::string>& texts) {
    QJsonArray json;
    for (const std::string& text : texts) json.append(toQString(text));
    return json;
}

std::string textOf(const QJsonValue& json) {
    return json.toString().toStdString();
}

std::vector<std::string> textsOf(const QJsonValue& json) {
    std::vector<std::string> texts;
    for (const QJsonValue text : json.toArray()) texts.push_back(textOf(text));
    return texts;
}

Seed seedIn(const QJsonValue& options) {
    return static_cast<Seed>(options["seed"].toInteger(kDefaultSeed));
}

void requireUnchanged(const std::string& path, const std::string& now, const QJsonValue& then) {
    if (now == textOf(then)) return;
    throw InputError("{} has changed since the run: its SHA-256 was {}.", inQuotes(path),
                     textOf(then));
}

InputFile importedLog(const QJsonValue& data, std::shared_ptr<const Source> source) {
    if (!source) source = Source::ofFile(textOf(data["file"]));
    requireUnchanged(source->path(), source->hash(), data["sha256"]);
    return finishImport(beginImport(
        source, mappingFromToml(textOf(data["mapping_toml"]), "the manifest's mapping")));
}

QJsonArray recordsOf(const Sheet& sheet) {
    QJsonArray records;
    for (const auto& row : sheet.rows) {
        QJsonObject record;
        for (std::size_t i = 0; i < row.size(); ++i)
            record[toQString(sheet.headings[i].key)] = toJson(row[i]);
        records.append(record);
    }
    return records;
}

QJsonObject toJson(const Sheet& sheet) {
    QJsonArray columns;
    for (std::size_t i = 0; i < sheet.headings.size(); ++i) {
        QJsonArray values;
        for (const auto& row : sheet.rows) values.append(toJson(row[i]));
        columns.append(QJsonObject{{"key", toQString(sheet.headings[i].key)},
                                   {"label", toQString(sheet.headings[i].label)},
                                   {"values", values}});
    }
    return {{"id", toQString(sheet.id)},
            {"title", toQString(sheet.title)},
            {"finding", toQString(sheet.finding)},
            {"columns", columns}};
}

Sheet sheetOf(const QJsonValue& json) {
    Sheet sheet{textOf(json["id"]), textOf(json["title"]), textOf(json["finding"])};
    sheet.rows.resize(json["columns"][0]["values"].toArray().size());
    for (const QJsonValue column : json["columns"].toArray()) {
        sheet.headings.push_back({textOf(column["key"]), textOf(column["label"])});
        const QJsonValue values = column["values"];
        for (qsizetype row = 0; row < std::ssize(sheet.rows); ++row) {
            const QJsonValue value = values[row];
            sheet.rows[row].push_back(value.isString() ? Sheet::Cell(textOf(value))
                                                       : value.toDouble(kMissing));
        }
    }
    return sheet;
}

void readSettings(const QJsonValue& json, ParameterSet& settings) {
    for (const Parameter& parameter : settings.table()) {
        const QJsonValue value = json[toQString(parameter.key)];
        if (!value.isUndefined()) settings.set(parameter.key, value.toDouble(kMissing));
    }
}

void addWarnings(QJsonObject& json, const std::vector<Episode>& episodes, Calendar calendar) {
    QJsonArray warnings;
    for (const Episode& episode : episodes) {
        if (!episode.stable()) warnings.append(toJson(episode, calendar));
    }
    QJsonArray stability;
    for (const Episode& episode : latestStability(episodes))
        stability.append(toJson(episode, calendar));
    json["warnings"] = warnings;
    json["stability"] = stability;
    if (const auto state = plantStability(episodes))
        json["plant_state"] = toQString(nameOf(*state));
}

QJsonObject parseJson(const std::string& text) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(QByteArray::fromStdString(text), &error);
    if (!document.isObject())
        throw InputError("It is not a JSON object: {}.", error.errorString().toStdString());
    return document.object();
}

QJsonValue dayToJson(int day, Calendar calendar) {
    if (calendar == Calendar::DayNumbers) return day;
    return toQString(formatDay(day, calendar));
}

int dayOf(const QJsonValue& json) {
    return json.isString() ? parseDay(textOf(json), Calendar::Dates, "A manifest's day")
                           : json.toInt();
}

std::string toText(const QJsonObject& json) {
    return QJsonDocument(json).toJson().toStdString();
}

}  // namespace digestwin
