#pragma once

#include "studies/explore/range.h"
#include "studies/findings.h"

namespace digestwin {

const ParameterTable& diagramParameters();

struct DiagramOptions {
    using Span = std::pair<double, double>;

    /// A model that is slow to solve gets fewer points.
    explicit DiagramOptions(Scenario plant);

    Scenario scenario;
    ParameterSet settings;

    // Without them, it spans the scenario's own point and the nearest failure.
    std::optional<Span> retentionDays;
    std::optional<Span> strength;  ///< In the unit of the model's parameter for it.
};

/// The steady outcome over retention time and feed strength, the scenario's margins to failure,
/// and its best safe flow. Throws InputError if the options are not valid.
Study diagramStudy(const DiagramOptions& options);

DiagramOptions diagramOptionsOf(const QJsonValue& json, Scenario scenario);

/// The scenario with the flow and the strength of a point of its diagram. Throws InputError if it
/// cannot have them.
Scenario atOperatingPoint(Scenario scenario, double retentionDays, double strength);

}  // namespace digestwin
