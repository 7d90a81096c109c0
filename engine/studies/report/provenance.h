#pragma once

#include "core/sheet.h"
#include "process/scenario.h"

class QJsonObject;

// What a run was made from, as a report sets it out. A sheet that has nothing to say has no rows.
namespace digestwin {

/// The log's name, licence, citation and SHA-256, and the scenario with its feed file.
Sheet sourcesSheet(const QJsonObject& manifest, const Scenario* scenario);

/// Which days trained, validated and tested.
Sheet splitSheet(const QJsonObject& manifest);

/// Those that act on the run, with the range of each that it varied.
Sheet parametersSheet(const QJsonObject& manifest, const Scenario& scenario);

Sheet eventsSheet(const QJsonObject& manifest, const Scenario& scenario);

/// JSON with a line for each of its parts. Files are named without their folders, since a report
/// is passed on, and a folder may tell of its owner.
std::string manifestText(const QJsonObject& manifest, const Scenario* scenario);

}  // namespace digestwin
