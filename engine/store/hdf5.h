#pragma once

#include <optional>
#include <string_view>

#include "store/node.h"

// A tree as the bytes of an HDF5 file that version 1.10 can read. The file is built in memory, so
// that it reaches the disk whole or not at all. Safe to call from any thread.
namespace digestwin {

std::string toHdf5(const Node& root);

bool isHdf5(std::string_view bytes);

/// The root's attribute `formatName`, if the bytes are HDF5 and have one.
std::optional<int> formatOf(std::string_view bytes, const std::string& formatName);

/// Throws InputError if `format` is above `newestFormat`.
void requireFormat(int format, int newestFormat);

/// First checks that the root has the attribute `formatName`, and that it is at most
/// `newestFormat`. Throws InputError if not, and if the bytes are damaged or hold what a Node
/// cannot.
Node fromHdf5(std::string_view bytes, const std::string& formatName, int newestFormat);

}  // namespace digestwin
