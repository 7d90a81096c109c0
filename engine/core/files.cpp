#include "core/files.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSaveFile>
#include <QTextStream>

#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"

namespace digestwin {
namespace {

QFileInfo infoOf(const std::string& path) {
    return QFileInfo(toQString(path));
}

[[noreturn]] void fail(std::string_view action, const std::string& path, const QFileDevice& file) {
    throw InputError("Cannot {} {}: {}.", action, inQuotes(path), file.errorString().toStdString());
}

}  // namespace

std::string readFile(const std::string& path) {
    if (infoOf(path).isDir()) throw InputError("{} is a folder. Name a file.", inQuotes(path));
    QFile file(toQString(path));
    if (!file.open(QIODevice::ReadOnly)) fail("read", path, file);
    if (file.size() > kLargestFileBytes) {
        throw InputError("{} has {} MiB, and the limit is {} MiB. Split the file.", inQuotes(path),
                         file.size() >> 20, kLargestFileBytes >> 20);
    }
    const QByteArray bytes = file.readAll();
    if (file.error() != QFileDevice::NoError) fail("read", path, file);
    return bytes.toStdString();
}

void writeFile(const std::string& path, std::string_view bytes) {
    QSaveFile file(toQString(path));
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(std::to_address(bytes.begin()), std::ssize(bytes)) != std::ssize(bytes) ||
        !file.commit()) {
        fail("write", path, file);
    }
}

void requireWritable(const std::string& path) {
    QSaveFile file(toQString(path));
    if (!file.open(QIODevice::WriteOnly)) fail("write", path, file);
}

void requireDistinct(const std::string& output, const std::string& input) {
    if (infoOf(input).exists() && infoOf(output) == infoOf(input)) {
        throw InputError(
            "Writing {} would replace a file that this run reads. Choose another name.",
            inQuotes(output));
    }
}

std::string decodeText(std::string_view bytes) {
    const auto raw = QByteArray::fromRawData(std::to_address(bytes.begin()), std::ssize(bytes));
    return QTextStream(raw).readAll().toStdString();
}

std::string fileName(const std::string& path) {
    return infoOf(path).fileName().toStdString();
}

std::string fileSuffix(const std::string& path) {
    return infoOf(path).suffix().toLower().toStdString();
}

std::string sha256(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256)
        .toHex()
        .toStdString();
}

}  // namespace digestwin
