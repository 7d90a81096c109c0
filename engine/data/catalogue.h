#pragma once

#include "data/mapping.h"

namespace digestwin {

/// A public dataset, or an example that comes with the program: one file of datasets/.
struct CatalogueEntry {
    std::string name;
    std::string title;
    std::string address;  ///< A URL, or the path of a resource if it is built in.
    std::string sha256;
    std::size_t bytes = 0;
    Mapping mapping;  ///< With the licence, the citation, and whether it is synthetic.

    [[nodiscard]] bool builtIn() const { return address.starts_with(':'); }
    [[nodiscard]] bool matches(const Source& source) const;
};

const std::vector<CatalogueEntry>& catalogue();

/// Throws InputError for an unknown name.
const CatalogueEntry& catalogueEntry(std::string_view name);

/// Verified copies of the catalogue's files, which are kept read-only.
class DatasetCache {
public:
    /// By default, in the user's cache folder.
    explicit DatasetCache(std::string folder = {});

    [[nodiscard]] std::string pathOf(const CatalogueEntry& entry) const;

    /// Null unless the right file is there, or is built in.
    [[nodiscard]] std::shared_ptr<const Source> find(const CatalogueEntry& entry) const;

    /// Downloads it unless it is there. Throws InputError if that fails, or gives another file.
    [[nodiscard]] std::shared_ptr<const Source> fetch(const CatalogueEntry& entry,
                                                      const Monitor& monitor = {}) const;

    /// Takes the user's own copy. Throws InputError if it is another file.
    [[nodiscard]] std::shared_ptr<const Source> adopt(const CatalogueEntry& entry,
                                                      const Source& copy) const;

private:
    std::string folder_;
};

}  // namespace digestwin
