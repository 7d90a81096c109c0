#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Paths are UTF-8 on every system. Failures throw InputError with the path and the cause.
namespace digestwin {

inline constexpr std::int64_t kLargestFileBytes = std::int64_t{1} << 30;

std::string readFile(const std::string& path);

/// Replaces the file as a whole or not at all.
void writeFile(const std::string& path, std::string_view bytes);

/// Lets long work fail before it starts. Touches nothing.
void requireWritable(const std::string& path);

/// Throws if writing `output` would replace `input`.
void requireDistinct(const std::string& output, const std::string& input);

/// The text of a file as UTF-8, without a byte-order mark.
std::string decodeText(std::string_view bytes);

std::string fileName(const std::string& path);

/// In lower case, without the dot.
std::string fileSuffix(const std::string& path);

std::string sha256(std::string_view bytes);

}  // namespace digestwin
