#pragma once

#include <string>
#include <vector>

#include "core/table.h"
#include "data/read_options.h"

namespace digestwin {

/// A user's file of daily numbers, and where it came from.
struct InputFile {
    std::string path;
    std::string sha256;
    Table table;
    std::vector<std::string> notes;
    std::string licence;  ///< As the user states them, for the manifest.
    std::string citation;
};

/// Reads delimited text, or a run saved as HDF5. Each InputError names the file.
InputFile readInputFile(const std::string& path, const ReadOptions& options = {});

}  // namespace digestwin
