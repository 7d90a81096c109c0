#pragma once

#include <functional>
#include <string>
#include <vector>

#include "process/scenario.h"

// The TOML format of docs/scenarios.md, and the presets, which are files in that format.
namespace digestwin {

/// Gives a scenario the feed of the file at a path.
using FeedLoader = std::function<void(Scenario&, const std::string& path)>;

/// `path` is where the text is from. Throws InputError with the line of the first fault.
Scenario scenarioFromToml(const std::string& text, const std::string& path,
                          const FeedLoader& loadFeed);

/// Every value is written, so that the file means the same if a default changes. A feed file is
/// named relative to `folder`, or by its whole path if `folder` is empty.
std::string toToml(const Scenario& scenario, const std::string& folder = {});

std::vector<std::string> presetNames();

/// Throws InputError for an unknown name.
Scenario presetNamed(const std::string& name);

inline constexpr const char* kReferencePreset = "swine-farm";

/// The window opens on this one, because the reference is too lightly loaded to respond visibly.
inline constexpr const char* kOpeningPreset = "well-loaded";

}  // namespace digestwin
