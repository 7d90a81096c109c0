#include "learn/tabpfn/weight_cache.h"

#include <QFileInfo>

#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "learn/tabpfn/checkpoint.h"

namespace digestwin {
namespace {

std::string howToGetTable() {
    return fmt::format("Add the wheel (.whl) of the makers' package from {}, or its file {}.",
                       kTabPfnPackage, TabPfnCache::kTableName);
}

/// Names the file in any InputError of `use`.
template <class Use>
auto withFile(const std::string& path, const Use& use, const std::string& remedy = {}) {
    try {
        return use();
    } catch (const InputError& error) {
        throw InputError("Cannot use {} for TabPFN. {}{}{}", inQuotes(path), error.what(),
                         remedy.empty() ? "" : " ", remedy);
    }
}

void requireTable(std::string_view bytes, const std::string& expected) {
    if (const std::string found = sha256(bytes); found != expected) {
        throw InputError("It is not the makers' column table: its SHA-256 is {}, and should be {}.",
                         found, expected);
    }
}

/// What the file offers as the column table: an entry of a wheel, or itself if it is a lone tensor.
std::optional<std::string> tableIn(const std::string& bytes) {
    const std::optional<ZipArchive> wheel = ZipArchive::open(bytes);
    if (wheel && wheel->nameEnding(".dist-info/WHEEL")) {
        const std::optional<std::string> name = wheel->nameEnding(TabPfnCache::kTableName);
        if (!name || !wheel->unpacksWithin(TorchArchive::kMostBytes))
            throw InputError("This wheel has no column table. {}", howToGetTable());
        return wheel->read(*name);
    }
    if (TorchArchive(bytes).root().kind == Pickled::Kind::Call) return bytes;
    return {};
}

}  // namespace

std::string TabPfnCache::pathOf(TabPfnVersion version) const {
    return fmt::format("{}/tabpfn-{}-regressor.ckpt", folder, nameOf(version));
}

std::string TabPfnCache::tablePath() const {
    return fmt::format("{}/{}", folder, kTableName);
}

std::shared_ptr<const TabPfnWeights> TabPfnCache::load(TabPfnVersion version) const {
    const std::string path = pathOf(version);
    if (!QFileInfo::exists(toQString(path)))
        throw InputError("TabPFN {} has no weights here. {}", nameOf(version), howToGet(version));
    const auto readWeights = [&] {
        const auto file = readWeightsFile(path);
        auto weights = std::make_shared<TabPfnWeights>(readTabPfnWeights(*file->bytes()));
        if (weights->version != version) throw InputError("It is of another version.");
        weights->sha256 = file->hash();
        return weights;
    };
    const auto weights = withFile(path, readWeights, howToGet(version));
    if (version == TabPfnVersion::V2) return weights;

    if (!QFileInfo::exists(toQString(tablePath())))
        throw InputError("TabPFN v2.5 still lacks its column table. {}", howToGetTable());
    const auto readTable = [&] {
        const auto file = readWeightsFile(tablePath());
        requireTable(*file->bytes(), tableSha256);
        TorchArchive checkpoint(*file->bytes());
        FloatArray table = checkpoint.read(checkpoint.root());
        if (table.shape.back() != weights->network.column.front().weights.shape[1])
            throw InputError("It does not fit the checkpoint.");
        return table;
    };
    weights->network.columnTable = withFile(tablePath(), readTable, howToGetTable());
    return weights;
}

TabPfnVersion TabPfnCache::add(const Source& file, bool termsAccepted) const {
    return withFile(file.path(), [&] {
        if (const std::optional<std::string> table = tableIn(*file.bytes())) {
            requireTable(*table, tableSha256);
            keepReadOnly(tablePath(), *table);
            return TabPfnVersion::V25;
        }
        const TabPfnVersion version = readTabPfnWeights(*file.bytes()).version;
        if (version == TabPfnVersion::V25 && !termsAccepted) {
            throw InputError(
                "These are weights of v2.5, whose terms allow no commercial use. Read them at {}, "
                "and say that you accept them: tick the box, or give --accept-terms.",
                hubPageOf(version));
        }
        keepReadOnly(pathOf(version), *file.bytes());
        return version;
    });
}

std::shared_ptr<const Source> readWeightsFile(const std::string& path) {
    if (const auto size = static_cast<std::size_t>(QFileInfo(toQString(path)).size());
        size > TorchArchive::kMostBytes) {
        throw InputError("{} has {} MiB, and the limit for weights is {} MiB.", inQuotes(path),
                         size >> 20U, TorchArchive::kMostBytes >> 20U);
    }
    return Source::ofFile(path);
}

std::string hubPageOf(TabPfnVersion version, std::string_view hub) {
    return fmt::format("{}/Prior-Labs/{}", hub,
                       version == TabPfnVersion::V2 ? "TabPFN-v2-reg" : "tabpfn_2_5");
}

std::string howToGet(TabPfnVersion version) {
    if (version == TabPfnVersion::V2) {
        return "Download them in the TabPFN weights dialog of the Soft sensor page, or with "
               "`digestwin-cli tabpfn get v2`.";
    }
    return fmt::format(
        "Accept the terms at {}, download a regressor's .ckpt file there, and add it in the TabPFN "
        "weights dialog of the Soft sensor page, or with `digestwin-cli tabpfn add`.",
        hubPageOf(version));
}

}  // namespace digestwin
