#include "studies/plant_twin/followed_log.h"

#include <utility>

#include <QDateTime>
#include <QFileInfo>

#include "core/qt_text.h"
#include "studies/newer_rows.h"

namespace digestwin {

std::shared_ptr<const InputFile> FollowedLog::poll() {
    const std::string& path = log_->source->path();
    const QFileInfo file(toQString(path));
    const Stamp now{file.size(), file.exists() ? file.lastModified().toMSecsSinceEpoch() : 0};
    if (std::exchange(seen_, now) != now || std::exchange(read_, now) == now) return nullptr;
    const Import import = beginLike(*log_, path, log_->mapping);
    if (*import.source->bytes() == *log_->source->bytes()) return nullptr;
    return log_ = std::make_shared<const InputFile>(finishImport(import));
}

}  // namespace digestwin
