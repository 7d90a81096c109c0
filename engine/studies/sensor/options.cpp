#include "studies/sensor/options.h"

#include <algorithm>

#include "core/conventions.h"
#include "core/named.h"
#include "core/qt_text.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

/// The file's heading if each reactor has a series of it, and else the column's own name.
const std::string& sharedNameOf(const InputFile& log, std::size_t column) {
    const std::string& source = log.meanings[column].source;
    return !source.empty() && log.table.find(source) == nullptr ? source
                                                                : log.table.columns[column].name;
}

}  // namespace

const ParameterTable& sensorParameters() {
    static const ParameterTable kTable = [] {
        // clang-format off
        ParameterTable table{
            {.key = "lab_age", .symbol = "Lab age", .unit = "d", .group = "Sensor",
             .standard = 7, .minimum = 1, .maximum = 365, .scale = Scale::Log,
             .help = "Least age of a laboratory value before the sensor may use it", .whole = true},
            {.key = "vfa_unit", .symbol = "Unit", .group = "Sensor", .maximum = 2,
             .help = "The unit to report VFA in, as acetic acid", .whole = true,
             .words = {"as logged", "mg/L", "mol/L"}},
            {.key = "overload", .symbol = "Overload", .group = "Sensor", .maximum = 20000,
             .help = "VFA above this, in the unit reported, is an overload. 0 takes the upper "
                     "quartile of the days before the test"},
            {.key = "smoothing", .symbol = "Smoothing", .unit = "d", .group = "Preparation", .maximum = 61,
             .help = "Window of a Savitzky-Golay filter on the inputs, which sees no later day. 0 for none",
             .whole = true},
            {.key = "smoothing_degree", .symbol = "Degree", .group = "Preparation",
             .standard = 2, .minimum = 1, .maximum = 3, .help = "Of that filter's polynomial", .whole = true},
            {.key = "lags", .symbol = "Lags", .unit = "d", .group = "Preparation", .maximum = 14,
             .help = "Earlier days of each input that the learners also see", .whole = true},
        };
        // clang-format on
        std::ranges::copy(stabilityParameters(), std::back_inserter(table));
        std::erase_if(table, [](const Parameter& own) { return own.key == "yield_drop"; });
        return table;
    }();
    return kTable;
}

std::vector<std::string> sensorColumnsOf(const InputFile& log) {
    std::vector<std::string> names;
    for (std::size_t column = 0; column < log.meanings.size(); ++column) {
        if (std::ranges::count(names, sharedNameOf(log, column)) == 0)
            names.push_back(sharedNameOf(log, column));
    }
    return names;
}

std::string firstVfaOf(const InputFile& log) {
    const auto vfa = std::ranges::find(log.meanings, Role::Vfa, &Meaning::role);
    return vfa == log.meanings.end() ? std::string()
                                     : sharedNameOf(log, vfa - log.meanings.begin());
}

void SensorOptions::complete() {
    if (target.empty()) target = firstVfaOf(*log);
    if (target.empty()) throw InputError("No column of the log has the role VFA. Name the target.");
    const std::size_t own = targetColumns().front();
    const std::string& reactor = log->meanings[own].reactor;
    const auto namesOf = [&](std::initializer_list<Role> roles) {
        std::vector<std::string> names;
        for (const Role role : roles) {
            std::vector<std::size_t> columns = log->measured(role, reactor);
            if (columns.empty()) columns = log->measured(role, {});
            std::erase(columns, own);
            for (const std::size_t column : columns)
                names.push_back(target == sharedNameOf(*log, own)
                                    ? sharedNameOf(*log, column)
                                    : log->table.columns[column].name);
        }
        return names;
    };
    using enum Role;
    if (const auto names = namesOf({Alkalinity}); alkalinity.empty() && names.size() == 1)
        alkalinity = names.front();
    if (!inputs.empty()) return;
    inputs = namesOf({Ph, Pco2, Tan});
    if (inputs.size() < 3)
        inputs = namesOf({Ph, Pco2, Tan, DigesterTemperature, Biogas, Methane, Feedstock, Flow});
    inputs.resize(std::min(inputs.size(), kMostInputs));
}

std::vector<std::size_t> SensorOptions::targetColumns() const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < log->meanings.size(); ++column) {
        if (sharedNameOf(*log, column) == trimmed(target)) columns.push_back(column);
    }
    if (columns.empty()) columns.push_back(log->indexOf(target));
    const auto reactorOf = [&](std::size_t column) { return log->meanings[column].reactor; };
    for (std::size_t column = 0; poolReactors && column < log->meanings.size(); ++column) {
        const Meaning& meaning = log->meanings[column];
        if (meaning.role == log->meanings[columns.front()].role && meaning.role != Role::Other &&
            !meaning.reactor.empty() &&
            std::ranges::count(columns, meaning.reactor, reactorOf) == 0)
            columns.push_back(column);
    }
    for (const std::string& reactor : reactors) named(columns, reactor, reactorOf, "reactor");
    std::erase_if(columns, [&](std::size_t column) {
        return !reactors.empty() && std::ranges::count(reactors, reactorOf(column)) == 0;
    });
    return columns;
}

std::size_t SensorOptions::columnOf(const std::string& name, std::size_t targetColumn) const {
    const std::string& reactor = log->meanings[targetColumn].reactor;
    const std::size_t column = log->indexOf(name, reactor);
    const Meaning& meaning = log->meanings[column];
    if (!poolReactors || meaning.reaches(reactor)) return column;
    const std::vector<std::size_t> counterparts = log->measured(meaning.role, reactor);
    if (counterparts.size() == 1 && meaning.role != Role::Other) return counterparts.front();
    throw InputError(
        "It is not clear which column of {} matches {}. Give one its role, or do not pool "
        "reactors.",
        inQuotes(reactor), inQuotes(name));
}

QJsonObject toJson(const SensorOptions& options) {
    return {{"target", toQString(options.target)},
            {"inputs", toJson(options.inputs)},
            {"alkalinity", toQString(options.alkalinity)},
            {"reactors", toJson(options.reactors)},
            {"pool_reactors", options.poolReactors},
            {"test_from", toQString(options.testFrom)},
            {"model", toQString(options.model)},
            {"protocol", toQString(wordOf(options.protocol))},
            {"full_study", options.fullStudy},
            {"settings", toJson(options.settings)},
            {"seed", qint64{options.seed}}};
}

SensorOptions sensorOptionsOf(const QJsonValue& json, InputFile log) {
    const auto& words = kWords<Protocol>;
    const std::string protocol = textOf(json["protocol"]);
    SensorOptions options{.log = std::make_shared<const InputFile>(std::move(log)),
                          .target = textOf(json["target"]),
                          .inputs = textsOf(json["inputs"]),
                          .alkalinity = textOf(json["alkalinity"]),
                          .reactors = textsOf(json["reactors"]),
                          .poolReactors = json["pool_reactors"].toBool(),
                          .testFrom = textOf(json["test_from"]),
                          .model = textOf(json["model"]),
                          .protocol = static_cast<Protocol>(
                              &named(words, protocol, std::identity(), "protocol") - words.data()),
                          .fullStudy = json["full_study"].toBool(),
                          .seed = seedIn(json)};
    readSettings(json["settings"], options.settings);
    return options;
}

}  // namespace digestwin
