#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/table.h"

// A table as the bytes of an HDF5 file, in the layout of docs/data.md. The file is built in memory,
// so that it reaches the disk whole or not at all. Safe to call from any thread.
namespace digestwin {

/// `texts` are stored beside the table, each under its name.
std::string toHdf5(const Table& table, const std::map<std::string, std::string>& texts);

bool isHdf5(std::string_view bytes);

/// Throws InputError if the bytes are damaged, or have another layout.
Table tableFromHdf5(std::string_view bytes);

}  // namespace digestwin
