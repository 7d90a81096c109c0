#pragma once

#include <array>
#include <string>
#include <string_view>

#include "learn/tabpfn/bar_distribution.h"
#include "learn/tabpfn/network.h"

namespace digestwin {

enum class TabPfnVersion : std::uint8_t { V2, V25 };

inline constexpr std::array kTabPfnVersions{TabPfnVersion::V2, TabPfnVersion::V25};

/// "v2" or "v2.5".
std::string nameOf(TabPfnVersion version);

/// A regression checkpoint as the makers released it. Once read, it is shared and never changed.
struct TabPfnWeights {
    TabPfnVersion version;
    TabPfnNetwork network;
    BarDistribution bars;
    std::string sha256;  ///< Of the file.
};

/// Leaves the SHA-256 and the column table to TabPfnCache. Throws InputError for any other file,
/// with a message that calls the file "it".
TabPfnWeights readTabPfnWeights(std::string_view bytes);

}  // namespace digestwin
