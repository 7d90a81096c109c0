#pragma once

#include "learn/metrics.h"
#include "studies/findings.h"
#include "studies/plant_twin/log_record.h"

// What the replay, the calibration and the catching up all show.
namespace digestwin {

/// `subject` is followed by the log's name in the title.
Findings beginFindings(std::string_view study, std::string_view subject, const TwinOptions& options,
                       const TiedTwin& twin);

/// The days of a span, as the log numbers them.
std::vector<int> daysOf(const PlantRecord& record, DaySpan span);

/// What it measures, as in "Total biogas".
std::string kindOf(const Measured& measured);

/// A column's measurements over a span, with the days that are not scored shaded.
Figure measuredFigure(const PlantRecord& record, std::size_t column, DaySpan span);

/// Puts the first in a row of its own, and the others on one card below it.
void addOverlays(Findings& findings, std::vector<Figure> figures, const std::string& section);

/// Each feed and the temperature with their bridges, beside the overlays, and a list of the gaps.
void addInputs(Findings& findings, const PlantRecord& record, const std::string& section);

/// The errors of `values` on the scored days of a span that have both.
struct Errors {
    Errors(const PlantRecord& record, std::size_t column, std::span<const double> values,
           DaySpan span);

    Metrics metrics;
    double bias = kMissing;  ///< The mean excess over the measurements.
};

/// For each day, the last measurement before it.
std::vector<double> persistenceOf(const Measured& measured);

/// Each measured column, and the twin's beside it.
void tabulate(Findings& findings, const PlantRecord& record,
              const std::vector<std::vector<double>>& replayed);

}  // namespace digestwin
