#pragma once

#include <memory>
#include <mutex>
#include <string>

namespace digestwin {

/// The bytes of a user's file, exactly as they came. Shared, and never changed.
class Source {
public:
    /// `path` says where they came from. Nothing is read from it.
    Source(std::string path, std::shared_ptr<const std::string> bytes)
        : path_(std::move(path)), bytes_(std::move(bytes)) {}

    static std::shared_ptr<const Source> ofFile(const std::string& path);
    static std::shared_ptr<const Source> ofBytes(std::string name, std::string bytes);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::shared_ptr<const std::string>& bytes() const { return bytes_; }

    /// Computed on first use, as it takes longer than reading the table.
    [[nodiscard]] const std::string& hash() const;

private:
    std::string path_;
    std::shared_ptr<const std::string> bytes_;
    mutable std::once_flag hashed_;
    mutable std::string hash_;
};

}  // namespace digestwin
