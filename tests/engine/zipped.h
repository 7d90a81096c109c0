#pragma once

#include <map>

#include <zip.h>

#include "core/files.h"
#include "support/support.h"

namespace digestwin::testing {

/// Each entry's name and bytes.
using ZipParts = std::map<std::string, std::string>;

inline std::string zipped(const ZipParts& parts) {
    const Scratch scratch;
    zip_t* archive = zip_open(scratch.path("a.zip").c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : parts) {
        zip_file_add(archive, name.c_str(),
                     zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    }
    zip_close(archive);
    return readFile(scratch.path("a.zip"));
}

}  // namespace digestwin::testing
