#pragma once

#include "core/toml_reader.h"
#include "process/scenario_file.h"

// For the source files of formats that hold a scenario, as toml++ stays out of the interfaces.
namespace digestwin {

/// A number, or one of the parameter's words.
double valueIn(TomlReader& reader, const toml::table& table, std::string_view key,
               const Parameter& parameter);

void readValues(TomlReader& reader, const toml::table& values, ParameterSet& parameters);

/// `root` has the keys of a scenario file, and lies in the file at `path`.
Scenario scenarioIn(TomlReader& reader, const toml::table& root, const std::string& path,
                    const FeedLoader& loadFeed);

}  // namespace digestwin
