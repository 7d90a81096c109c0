#include "data/catalogue.h"

#include <algorithm>

#include <QDir>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QStandardPaths>
#include <QTimer>

#include "core/files.h"
#include "core/named.h"
#include "core/qt_text.h"
#include "core/toml_reader.h"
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

/// Stops as soon as more has come than the entry has.
std::string download(const CatalogueEntry& entry, const Monitor& monitor) {
    QNetworkAccessManager network;
    network.setTransferTimeout();
    const std::unique_ptr<QNetworkReply> reply(
        network.get(QNetworkRequest(QUrl(toQString(entry.address)))));
    QEventLoop waiting;
    QTimer poll;
    QObject::connect(reply.get(), &QNetworkReply::finished, &waiting, &QEventLoop::quit);
    QObject::connect(&poll, &QTimer::timeout, &waiting, &QEventLoop::quit);
    poll.start(100);
    const auto received = [&] {
        return static_cast<double>(reply->bytesAvailable()) / static_cast<double>(entry.bytes);
    };
    while (!reply->isFinished() && received() <= 1) {
        monitor.report("Downloading", received());
        waiting.exec();
    }
    if (reply->error() != QNetworkReply::NoError) {
        throw InputError(
            "Cannot download {}: {}. You can get the file another way, and give it as a local "
            "copy.",
            entry.address, reply->errorString().toStdString());
    }
    return reply->readAll().toStdString();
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

DatasetCache::DatasetCache(std::string folder) : folder_(std::move(folder)) {
    if (!folder_.empty()) return;
    folder_ = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString() +
              "/digestwin/datasets";
}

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
    return adopt(entry, *Source::ofBytes(entry.address, download(entry, monitor)));
}

std::shared_ptr<const Source> DatasetCache::adopt(const CatalogueEntry& entry,
                                                  const Source& copy) const {
    if (!entry.matches(copy)) {
        throw InputError("{} is not the {} dataset: its SHA-256 is {}, and should be {}.",
                         inQuotes(copy.path()), entry.name, copy.hash(), entry.sha256);
    }
    const QString path = toQString(pathOf(entry));
    QDir().mkpath(toQString(folder_));
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
    writeFile(pathOf(entry), *copy.bytes());
    QFile::setPermissions(path, QFile::ReadOwner | QFile::ReadGroup | QFile::ReadOther);
    return std::make_shared<const Source>(pathOf(entry), copy.bytes());
}

}  // namespace digestwin
