#pragma once

#include <map>

#include <QJsonObject>

#include "core/parameter.h"
#include "core/random.h"
#include "studies/input_file.h"

namespace digestwin {

/// Which rows are held out: later days, whole reactors, or a random fifth.
enum class Protocol : std::uint8_t { Time, Reactors, Shuffled };
template <>
inline constexpr auto kWords<Protocol> =
    std::to_array<std::string_view>({"time", "reactors", "shuffled"});

inline constexpr std::array kProtocols{Protocol::Time, Protocol::Reactors, Protocol::Shuffled};

const ParameterTable& sensorParameters();

/// In a log with rows for several reactors, a column of the file stands for each one's series.
struct SensorOptions {
    static constexpr const char* kStudy = "soft-sensor";
    static constexpr std::size_t kMostInputs = 20;

    std::shared_ptr<const InputFile> log;
    std::string target;
    std::vector<std::string> inputs;
    std::string alkalinity;             ///< Optional. It gives the VFA/ALK state.
    std::vector<std::string> reactors;  ///< Empty for all that have the target.

    /// Where each reactor has columns of its own, the others join by their roles.
    bool poolReactors = false;

    std::string testFrom;  ///< As typed. By default, the last fifth is tested.
    std::string model;     ///< By default, the best on validation of those that can extrapolate.
    Protocol protocol = Protocol::Time;  ///< Of the predictions and the plots.
    bool fullStudy = false;              ///< Also the tuned models.
    ParameterSet settings{sensorParameters()};
    Seed seed = kDefaultSeed;

    /// Takes by role what is not named: the first VFA, its alkalinity, and pH, pCO2 and TAN. If the
    /// log lacks one of those three, the temperature, the gas and the feeds join the others.
    void complete();

    /// The target's column for each reactor. Throws InputError if there is none.
    [[nodiscard]] std::vector<std::size_t> targetColumns() const;

    /// The column of that name, or its counterpart, for the reactor of a target column.
    [[nodiscard]] std::size_t columnOf(const std::string& name, std::size_t targetColumn) const;

    [[nodiscard]] int labAge() const { return settings.whole("lab_age"); }
};

/// What to estimate. With nothing given, it is the log's last day.
struct ReadoutOptions {
    /// The log with new rows appended, or those rows alone. Each new day is estimated.
    std::shared_ptr<const PlantLog> newerLog;

    /// As typed, by the name of an input or of the alkalinity. If any, only they are estimated.
    std::map<std::string, std::string> readings;
    std::string day;      ///< Of those. By default, the day after the last.
    std::string reactor;  ///< Needed if the sensor has several.

    /// A laboratory value that the log lacks, in the unit of its target, and the day of its sample.
    std::string labValue;
    std::string labDay;
};

/// What can be named as a target or an input.
std::vector<std::string> sensorColumnsOf(const InputFile& log);

/// Empty if the log has none.
std::string firstVfaOf(const InputFile& log);

QJsonObject toJson(const SensorOptions& options);
SensorOptions sensorOptionsOf(const QJsonValue& json, InputFile log);

}  // namespace digestwin
