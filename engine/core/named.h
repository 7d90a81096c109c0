#pragma once

#include <functional>
#include <vector>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {

/// The entry of that name. If there is none, throws an InputError that suggests one of this `kind`.
template <class Entries, class NameOf>
const auto& named(const Entries& entries, std::string_view name, NameOf nameOf, const char* kind) {
    std::vector<std::string> names;
    for (const auto& entry : entries) {
        if (std::invoke(nameOf, entry) == name) return entry;
        names.emplace_back(std::invoke(nameOf, entry));
    }
    throw InputError("There is no {} {}. {}", kind, inQuotes(name), suggestion(name, names));
}

}  // namespace digestwin
