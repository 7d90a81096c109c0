#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct zip;

namespace digestwin {

/// A zip archive in memory. It gives nothing for what is damaged, and its user says what that
/// means.
class ZipArchive {
public:
    static bool recognises(std::string_view bytes) { return bytes.starts_with("PK\3\4"); }

    /// The bytes must outlive it.
    static std::optional<ZipArchive> open(std::string_view bytes);

    /// Of the first entry that has this ending.
    [[nodiscard]] std::optional<std::string> nameEnding(std::string_view ending) const;

    /// Check this before reading: a small archive may unpack to any size.
    [[nodiscard]] bool unpacksWithin(std::uint64_t bytes) const { return unpacked_ <= bytes; }

    /// The name's case does not matter. Never more than the archive stated is unpacked.
    [[nodiscard]] std::optional<std::string> read(const std::string& name) const;

private:
    ZipArchive() = default;

    std::shared_ptr<zip> archive_;
    std::uint64_t unpacked_ = 0;
};

}  // namespace digestwin
