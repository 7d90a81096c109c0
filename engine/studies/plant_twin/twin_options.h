#pragma once

#include <QJsonObject>

#include "process/scenario.h"
#include "studies/input_file.h"

namespace digestwin {

/// What becomes of the values that the log's quality check has flagged.
enum class Flagged : std::uint8_t { Ask, Keep, Drop };
template <>
inline constexpr auto kWords<Flagged> = std::to_array<std::string_view>({"ask", "keep", "drop"});

/// The settings of the replay, the fit and the filter.
const ParameterTable& plantTwinParameters();

/// For each study that drives the twin with a plant's log.
struct TwinOptions {
    static constexpr const char* kNoLaterDays = "none";

    InputFile log;
    Scenario scenario;                  ///< As tiedToLog leaves it, or else it is tied first.
    std::string reactor;                ///< One of several with gas of their own. Empty for all.
    std::vector<std::string> measured;  ///< The columns to compare with. If none, all that can be.
    Flagged flagged = Flagged::Ask;
    ParameterSet settings{plantTwinParameters()};
    Seed seed = kDefaultSeed;

    // Only of a calibration.
    std::vector<std::string> fit;  ///< As FitRequest reads them. If none, a set is proposed.
    std::string testFrom;          ///< The first later day. If empty, they are the last fifth.

    std::vector<std::string> whatIfs;  ///< Only of catching up, as WhatIf reads them.
};

/// All but the log and the scenario.
QJsonObject toJson(const TwinOptions& options);
TwinOptions twinOptionsOf(const QJsonValue& json, InputFile log, Scenario scenario);

/// A stored scenario, without any feed file that it names: a log takes the place of that.
Scenario twinFromToml(const std::string& text);

}  // namespace digestwin
