#include "core/zip_archive.h"

#include <algorithm>

#include <zip.h>

namespace digestwin {

std::optional<ZipArchive> ZipArchive::open(std::string_view bytes) {
    zip_source_t* source =
        zip_source_buffer_create(std::to_address(bytes.begin()), bytes.size(), 0, nullptr);
    zip_t* opened = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (opened == nullptr) {
        zip_source_free(source);
        return {};
    }
    ZipArchive archive;
    archive.archive_.reset(opened, zip_discard);
    for (zip_int64_t index = 0; index < zip_get_num_entries(opened, 0); ++index) {
        zip_stat_t entry;
        if (zip_stat_index(opened, index, 0, &entry) != 0) return {};
        archive.unpacked_ += std::min<std::uint64_t>(entry.size, UINT64_MAX - archive.unpacked_);
    }
    return archive;
}

std::optional<std::string> ZipArchive::nameEnding(std::string_view ending) const {
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        const char* name = zip_get_name(archive_.get(), index, 0);
        if (name != nullptr && std::string_view(name).ends_with(ending)) return name;
    }
    return {};
}

std::optional<std::string> ZipArchive::read(const std::string& name) const {
    zip_stat_t entry;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen(archive_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
    if (!file || zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) return {};
    // The checksum is checked only on reading past the end.
    std::string bytes(entry.size, '\0');
    char beyond = 0;
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        zip_fread(file.get(), &beyond, 1) != 0)
        return {};
    return bytes;
}

}  // namespace digestwin
