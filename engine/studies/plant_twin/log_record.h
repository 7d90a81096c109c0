#pragma once

#include "core/error.h"
#include "studies/plant_twin/plant_record.h"
#include "studies/plant_twin/twin_options.h"

// From an imported log to what drives the twin. An empty reactor is the whole plant.
namespace digestwin {

/// Inputs are flagged, and the user has yet to say what becomes of them.
class Unconfirmed : public InputError {
public:
    using InputError::InputError;
};

/// Total biogas is all the gas that there is to compare with, and the model only has methane.
class NoMethaneFraction : public InputError {
public:
    using InputError::InputError;
};

/// The reactors that have a twin each, as they have gas of their own and the plant has none.
std::vector<std::string> separateReactors(const InputFile& log);

/// The summed volume of the reactors, if the log's mapping has that of each.
std::optional<double> loggedVolumeM3(const InputFile& log, const std::string& reactor);

/// The scenario with the plant's tanks and calendar, and a strength for each of `feeds`. It loses
/// its events and its feed file. One that already has those strengths keeps its tanks and start.
Scenario tiedToLog(Scenario scenario, const InputFile& log, const std::string& reactor,
                   std::span<const FeedStream> feeds);

/// The m³ that reach the reactor for a unit of a feed column. Missing if it is no volume or mass.
double m3PerUnitOf(const InputFile& log, std::size_t column, const std::string& reactor);

// Each of these has a value for every day, with the log's gaps.

FeedStream streamOf(const InputFile& log, std::size_t column, const std::string& reactor);
std::vector<double> celsiusOf(const InputFile& log, const std::string& reactor);

/// All that is fed. Throws InputError if there is nothing, or a unit is not known.
std::vector<FeedStream> streamsOf(const InputFile& log, const std::string& reactor);

/// How a column reads the twin, without its values. None if its unit or the model rules that out.
std::optional<Measured> measuredBy(const Column& column, Role role, const Scenario& scenario);

/// The columns that a twin of this model can be compared with, given a methane fraction.
std::vector<std::size_t> comparableColumns(const InputFile& log, const std::string& reactor,
                                           const Model& model);

/// The flags of the feed, its samples and the temperature, but for gaps.
std::vector<QualityFlag> flaggedInputs(const InputFile& log, const std::string& reactor);

/// Whether a simulation wrote it.
bool isSimulated(const InputFile& log);

struct TiedTwin {
    Scenario scenario;
    PlantRecord record;  ///< With its gaps bridged.
    std::vector<std::string> notes;
};

/// Throws InputError if the log cannot drive the twin, or has nothing to compare it with.
TiedTwin tie(const TwinOptions& options);

}  // namespace digestwin
