#include "ui/data/mapping_memory.h"

#include <QDir>
#include <QStandardPaths>

#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "data/mapping_file.h"
#include "store/hdf5.h"
#include "studies/input_file.h"

namespace digestwin {
namespace {

QDir folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/mappings"};
}

/// Empty if the file has no headings to know it by.
std::string pathFor(const Source& source) {
    if (isHdf5(*source.bytes())) return {};
    const std::vector<std::string> headings = headingsOf(source);
    return headings.empty() ? ""
                            : folder()
                                  .filePath(toQString(sha256(joined(headings, "\n")) + ".toml"))
                                  .toStdString();
}

}  // namespace

Mapping rememberedMapping(const Source& source) {
    if (Mapping known = knownMapping(source); !known.columns.empty()) return known;
    const std::string path = pathFor(source);
    return QFile::exists(toQString(path)) ? mappingFromToml(readTextFile(path), path) : Mapping();
}

void rememberMapping(const Source& source, const Mapping& mapping) {
    const std::string path = pathFor(source);
    // A catalogue file has its own mapping, whose credit must not pass to a file that looks like
    // it.
    if (path.empty() || !knownMapping(source).columns.empty()) return;
    // These are true of one file only.
    Mapping general = mapping;
    general.synthetic = false;
    general.read.encoding.clear();
    folder().mkpath(".");
    writeFile(path, toToml(general));
}

}  // namespace digestwin
