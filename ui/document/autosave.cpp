#include "ui/document/autosave.h"

#include <chrono>

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "ui/widgets/file_dialogs.h"

namespace digestwin {
namespace {

QString lockOf(const QString& copy) {
    return copy + ".owner";
}

bool isOrphan(const QString& copy) {
    QLockFile lock(lockOf(copy));

    return lock.tryLock();
}

}  // namespace

Autosave::Autosave(Document& document, ProjectFiles& files, QWidget& window)
    : document_(document),
      files_(files),
      window_(window),
      path_(QString("%1/%2.%3")
                .arg(folder(), QUuid::createUuid().toString(QUuid::Id128), Project::kSuffix)),
      lock_(lockOf(path_)),
      delay_(new QTimer(&window)) {
    delay_->setObjectName("Autosave delay");
    delay_->setSingleShot(true);
    delay_->setInterval(std::chrono::seconds(10));
    connect(delay_, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::touched, this, &Autosave::follow);
}

Autosave::~Autosave() {
    writing_.reset();  // Waits, so that no late copy follows the removal.
    if (discarded_ || !document_.modified()) QFile::remove(path_);
}

QString Autosave::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

void Autosave::follow() {
    if (!document_.modified()) {
        write();
    } else if (!delay_->isActive()) {
        delay_->start();
    }
}

void Autosave::write() {
    delay_->stop();
    const bool needed = document_.modified();
    if (!writing_ || (!std::exchange(written_, needed) && !needed)) return;
    QDir().mkpath(folder());
    if (!lock_.isLocked()) lock_.tryLock();
    writing_->start(
        [needed, path = path_, project = document_.project()](const Job::Link&) {
            if (needed) saveProject(project, path.toStdString());
            return needed || QFile::remove(path);
        },
        [](const auto&) {}, [this](const QString& message) { Q_EMIT failed(message); });
}

void Autosave::offerRecovery() {
    for (const QFileInfo& copy : QDir(folder()).entryInfoList({QString("*.") + Project::kSuffix},
                                                              QDir::Files, QDir::Time)) {
        const QString orphan = copy.absoluteFilePath();
        if (orphan == path_ || !isOrphan(orphan)) continue;
        askUser(&window_, tr("Recover work"),
                tr("Digestwin did not close properly. It kept your unsaved work of %1.")
                    .arg(copy.lastModified().toString("yyyy-MM-dd HH:mm")),
                {{tr("Recover"), [this, orphan] { recover(orphan); }},
                 {tr("Delete it"), [orphan] { QFile::remove(orphan); }},
                 {tr("Ask next time")}});
        return;
    }
}

void Autosave::recover(const QString& orphan) {
    recovering_.start(
        [orphan](const Job::Link&) { return openProject(orphan.toStdString()); },
        [this, orphan](const std::shared_ptr<const Project>& project) {
            files_.whenSettled([this, orphan, project] {
                files_.adopt(*project, false);
                // The copy becomes ours, so that the work is never without one.
                QFile::remove(path_);
                if (!lock_.isLocked()) lock_.tryLock();
                written_ = QFile::rename(orphan, path_);
            });
        },
        [this](const QString& message) { showFailure(&window_, tr("Recover work"), message); });
}

}  // namespace digestwin
