#pragma once

#include "data/mapping.h"

// The TOML format of docs/data.md.
namespace digestwin {

/// `path` is where the text is from. Throws InputError with the line of the first fault.
Mapping mappingFromToml(const std::string& text, const std::string& path);

std::string toToml(const Mapping& mapping);

}  // namespace digestwin
