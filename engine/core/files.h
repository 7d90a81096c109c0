#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Paths are UTF-8 on every system. Failures throw InputError with the path and the cause.
namespace digestwin {

inline constexpr std::int64_t kLargestFileBytes = std::int64_t{1} << 31;

std::string readFile(const std::string& path);

/// Replaces the file as a whole or not at all.
void writeFile(const std::string& path, std::string_view bytes);

/// Lets long work fail before it starts. Touches nothing.
void requireWritable(const std::string& path);

/// Throws if writing `output` would replace `input`.
void requireDistinct(const std::string& output, const std::string& input);

/// The encoding that uchardet finds at the start of the bytes.
std::string encodingOf(std::string_view bytes);

/// As UTF-8, without a byte-order mark, which outranks `encoding`. UTF-8 is not copied: the result
/// lies in `bytes`, or else in `storage`. Throws InputError for an unknown encoding.
std::string_view decodeText(std::string_view bytes, const std::string& encoding,
                            std::string& storage);

/// A file of our own formats, which are in UTF-8.
std::string readTextFile(const std::string& path);

std::string absolutePath(const std::string& path);

std::string fileName(const std::string& path);

/// In lower case, without the dot.
std::string fileSuffix(const std::string& path);

std::string sha256(std::string_view bytes);

}  // namespace digestwin
