#include "ui/plan/user_library.h"

#include <QDir>
#include <QStandardPaths>

#include "core/files.h"

namespace digestwin {
namespace {

QDir folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)};
}

constexpr const char* kFile = "feedstocks.toml";

}  // namespace

FeedstockLibrary userLibrary() {
    const std::string path = folder().filePath(kFile).toStdString();
    return folder().exists(kFile) ? feedstocksFromToml(readTextFile(path), path)
                                  : builtInFeedstocks();
}

void changeUserLibrary(const std::function<void(FeedstockLibrary&)>& change) {
    FeedstockLibrary library = userLibrary();
    change(library);
    folder().mkpath(".");
    writeFile(folder().filePath(kFile).toStdString(), toToml(library));
}

}  // namespace digestwin
