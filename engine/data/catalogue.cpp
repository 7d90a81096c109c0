#include "data/catalogue.h"

#include <algorithm>

#include <QDir>

#include "core/files.h"
#include "core/named.h"
#include "core/qt_text.h"
#include "core/toml_reader.h"
#include "core/user_cache.h"
#include "data/download.h"
#include "data/mapping_file.h"

namespace digestwin {
namespace {

CatalogueEntry entryOf(const QFileInfo& file) {
    const std::string path = file.filePath().toStdString();
    const std::string text = readFile(path);
    return TomlReader::read(path, text, [&](TomlReader& reader, const toml::table& root) {
        const toml::table* source = reader.section(root, "source");
        if (source == nullptr) throw InputError("It has no [source].");
        return CatalogueEntry{
            file.completeBaseName().toStdString(),
            reader.text(*source, "title").value_or(""),
            reader.text(*source, "address").value_or(""),
            reader.text(*source, "sha256").value_or(""),
            static_cast<std::size_t>(reader.whole(*source, "bytes", kLargestFileBytes).value_or(0)),
            mappingFromToml(text, path)};
    });
}

}  // namespace

bool CatalogueEntry::matches(const Source& source) const {
    return source.bytes()->size() == bytes && source.hash() == sha256;
}

const std::vector<CatalogueEntry>& catalogue() {
    static const std::vector<CatalogueEntry> kEntries = [] {
        std::vector<CatalogueEntry> entries;
        for (const QFileInfo& file :
             QDir(":/datasets").entryInfoList({"*.toml"}, QDir::Files, QDir::Name))
            entries.push_back(entryOf(file));
        return entries;
    }();
    return kEntries;
}

const CatalogueEntry& catalogueEntry(std::string_view name) {
    return named(catalogue(), name, &CatalogueEntry::name, "dataset");
}

DatasetCache::DatasetCache(std::string folder)
    : folder_(folder.empty() ? cacheFolder("datasets") : std::move(folder)) {}

std::string DatasetCache::pathOf(const CatalogueEntry& entry) const {
    return fmt::format("{}/{}.{}", folder_, entry.name, fileSuffix(entry.address));
}

std::shared_ptr<const Source> DatasetCache::find(const CatalogueEntry& entry) const {
    const std::string path = entry.builtIn() ? entry.address : pathOf(entry);
    if (!QFile::exists(toQString(path))) return nullptr;
    auto source = Source::ofFile(path);
    return entry.matches(*source) ? source : nullptr;
}

std::shared_ptr<const Source> DatasetCache::fetch(const CatalogueEntry& entry,
                                                  const Monitor& monitor) const {
    if (auto source = find(entry)) return source;
    return adopt(entry,
                 *Source::ofBytes(entry.address, download(entry.address, entry.bytes, monitor)));
}

std::shared_ptr<const Source> DatasetCache::adopt(const CatalogueEntry& entry,
                                                  const Source& copy) const {
    if (!entry.matches(copy)) {
        throw InputError("{} is not the {} dataset: its SHA-256 is {}, and should be {}.",
                         inQuotes(copy.path()), entry.name, copy.hash(), entry.sha256);
    }
    keepReadOnly(pathOf(entry), *copy.bytes());
    return std::make_shared<const Source>(pathOf(entry), copy.bytes());
}

}  // namespace digestwin
