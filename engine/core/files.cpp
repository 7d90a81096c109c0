#include "core/files.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSaveFile>
#include <QTextCodec>

#include <uchardet/uchardet.h>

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
    std::string bytes(file.size(), '\0');
    bytes.resize(std::max<qint64>(0, file.read(bytes.data(), std::ssize(bytes))));
    bytes += file.readAll().toStdString();  // A pipe has no size.
    if (file.error() != QFileDevice::NoError) fail("read", path, file);
    return bytes;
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

std::string encodingOf(std::string_view bytes) {
    constexpr std::size_t kSample = 1U << 18U;
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    // It only trusts UTF-8 after six of its letters, and a table may have a single "³".
    std::string sample(bytes.substr(0, kSample));
    const std::string start = sample.substr(0, sample.rfind('\n', kSample / 16) + 1);
    for (int repeat = 0; repeat < 6; ++repeat) sample.insert(0, start);
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    const std::string name = uchardet_get_charset(detector.get());
    return name.empty() || name == "ASCII" ? "UTF-8" : name;
}

std::string_view decodeText(std::string_view bytes, const std::string& encoding,
                            std::string& storage) {
    const auto raw = QByteArray::fromRawData(std::to_address(bytes.begin()), std::ssize(bytes));
    const QTextCodec* codec =
        QTextCodec::codecForUtfText(raw, QTextCodec::codecForName(encoding.c_str()));
    if (codec == nullptr) {
        throw InputError("The encoding {} is unknown. Name one such as UTF-8 or windows-1252.",
                         inQuotes(encoding));
    }
    if (codec->name() == "UTF-8") return bytes.substr(bytes.starts_with("\ufeff") ? 3 : 0);
    return storage = codec->toUnicode(raw).toStdString();
}

std::string readTextFile(const std::string& path) {
    std::string storage;
    return std::string(decodeText(readFile(path), "UTF-8", storage));
}

std::string absolutePath(const std::string& path) {
    return infoOf(path).absoluteFilePath().toStdString();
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
