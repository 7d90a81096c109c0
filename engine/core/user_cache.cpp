#include "core/user_cache.h"

#include <QDir>
#include <QStandardPaths>

#include <fmt/format.h>

#include "core/files.h"
#include "core/qt_text.h"

namespace digestwin {

std::string cacheFolder(std::string_view name) {
    return fmt::format(
        "{}/digestwin/{}",
        QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString(), name);
}

void keepReadOnly(const std::string& path, std::string_view bytes) {
    const QString file = toQString(path);
    QDir().mkpath(QFileInfo(file).path());
    QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner);
    writeFile(path, bytes);
    QFile::setPermissions(file, QFile::ReadOwner | QFile::ReadGroup | QFile::ReadOther);
}

}  // namespace digestwin
