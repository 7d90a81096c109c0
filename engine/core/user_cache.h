#pragma once

#include <string>
#include <string_view>

namespace digestwin {

/// The folder of that name among this program's in the user's cache. It may not exist yet.
std::string cacheFolder(std::string_view name);

/// As writeFile, but it makes the folder, replaces a read-only file, and leaves the file read-only.
void keepReadOnly(const std::string& path, std::string_view bytes);

}  // namespace digestwin
