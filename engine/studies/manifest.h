#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "audit/warning.h"
#include "core/sheet.h"
#include "process/scenario.h"
#include "studies/input_file.h"

// The JSON that manifests and summaries share. A manifest holds what it takes to repeat a run.
namespace digestwin {

std::string_view programVersion();

/// The study's name, and the versions of the program and its libraries.
QJsonObject startManifest(std::string_view study);

QJsonObject toJson(const InputFile& file);
QJsonObject toJson(const Scenario& scenario);
QJsonObject toJson(const ParameterSet& parameters);
QJsonArray toJson(const std::vector<std::string>& texts);

std::string textOf(const QJsonValue& json);
std::vector<std::string> textsOf(const QJsonValue& json);

Seed seedIn(const QJsonValue& options);

/// Throws InputError unless a file's SHA-256 is as a manifest has it.
void requireUnchanged(const std::string& path, const std::string& now, const QJsonValue& then);

/// The log of a manifest's `data`: from `source`, or if that is null, from its file.
InputFile importedLog(const QJsonValue& data, std::shared_ptr<const Source> source);

/// An object for each row, with the sheet's keys.
QJsonArray recordsOf(const Sheet& sheet);

QJsonObject toJson(const Sheet& sheet);
Sheet sheetOf(const QJsonValue& json);

/// Sets those of the parameters that `json` has.
void readSettings(const QJsonValue& json, ParameterSet& settings);

/// Adds `warnings`, which are the episodes that are not Stable, the latest `stability` of each
/// place, and the worst of those as `plant_state`.
void addWarnings(QJsonObject& json, const std::vector<Episode>& episodes, Calendar calendar);

/// An ISO date as text, or a day number as a number.
QJsonValue dayToJson(int day, Calendar calendar);
int dayOf(const QJsonValue& json);

std::string toText(const QJsonObject& json);

/// Throws InputError unless the text is a JSON object.
QJsonObject parseJson(const std::string& text);

}  // namespace digestwin
