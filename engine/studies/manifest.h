#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "audit/warning.h"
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

std::vector<std::string> textsOf(const QJsonValue& json);

/// Sets those of the parameters that `json` has.
void readSettings(const QJsonValue& json, ParameterSet& settings);

/// Adds `warnings`, which are the episodes that are not Stable, the latest `stability` of each
/// place, and the worst of those as `plant_state`.
void addWarnings(QJsonObject& json, const std::vector<Episode>& episodes, Calendar calendar);

/// An ISO date as text, or a day number as a number.
QJsonValue dayToJson(int day, Calendar calendar);

std::string toText(const QJsonObject& json);

/// Throws InputError unless the text is a JSON object.
QJsonObject parseJson(const std::string& text);

}  // namespace digestwin
