#include "ui/document/project_files.h"

#include <QFileInfo>
#include <QSettings>

#include "core/files.h"
#include "core/qt_text.h"
#include "ui/widgets/file_dialogs.h"

namespace digestwin {
namespace {

constexpr const char* kRecentSetting = "recentProjects";

QStringList filters() {
    return {ProjectFiles::tr("Digestwin project (*.%1)").arg(Project::kSuffix)};
}

QDateTime stampOf(const std::string& path) {
    return QFileInfo(toQString(path)).lastModified();
}

}  // namespace

ProjectFiles::ProjectFiles(Document& document, QWidget& window)
    : document_(document), window_(window) {}

QStringList ProjectFiles::recent() {
    return QSettings().value(kRecentSetting).toStringList();
}

void ProjectFiles::startNew() {
    whenSettled([this] { adopt({}, true); });
}

void ProjectFiles::adopt(Project project, bool saved) {
    job_.abandon();
    document_.replace(std::move(project), saved);
    setPath({}, {});
}

void ProjectFiles::askToOpen() {
    digestwin::askToOpen(&window_, tr("Open project"), filters() << tr("All files (*)"),
                         [this](const std::string& path) { open(path); });
}

void ProjectFiles::open(const std::string& path) {
    job_.start(
        [path](const Job::Link&) { return std::pair(stampOf(path), openProject(path)); },
        [this, path](const auto& opened) {
            // Asked only now, so that a file that cannot be opened costs nothing, and edits
            // made while it was read are not lost.
            whenSettled([this, path, opened] {
                if (stampOf(path) != opened->first) {
                    open(path);
                    return;
                }
                document_.replace(opened->second, true);
                setPath(path, opened->first);
            });
        },
        [this](const QString& message) { showFailure(&window_, tr("Open project"), message); });
}

void ProjectFiles::save(const std::function<void()>& then) {
    const std::string path = path_.toStdString();
    if (path.empty()) {
        saveAs(then);
    } else if (job_.running() || stampOf(path) == stamp_ || !stampOf(path).isValid()) {
        write(path, then);
    } else {
        askUser(&window_, tr("Save project"),
                tr("Another program has changed %1 since it was opened here. Replacing it loses "
                   "those changes.")
                    .arg(path_),
                {{tr("Save as…"), [this, then] { saveAs(then); }},
                 {tr("Replace"), [this, path, then] { write(path, then); }},
                 {tr("Cancel")}});
    }
}

void ProjectFiles::saveAs(const std::function<void()>& then) {
    askToSave(&window_, tr("Save project"), filters(), path_.isEmpty() ? "project" : path_,
              [this, then](const std::string& path) { write(path, then); });
}

void ProjectFiles::write(const std::string& path, const std::function<void()>& then) {
    job_.start(
        [path, project = document_.project()](const Job::Link&) {
            saveProject(project, path);
            return std::pair(stampOf(path), project);
        },
        [this, path, then](const auto& saved) {
            setPath(path, saved->first);
            document_.markSaved(saved->second);
            if (then) whenSettled(then);
        },
        [this](const QString& message) { showFailure(&window_, tr("Save project"), message); });
}

void ProjectFiles::whenSettled(const std::function<void()>& then) {
    if (!document_.modified()) {
        then();
        return;
    }
    askUser(&window_, tr("Unsaved changes"), tr("The project has changes that are not saved."),
            {{tr("Save"), [this, then] { save(then); }}, {tr("Discard"), then}, {tr("Cancel")}});
}

void ProjectFiles::setPath(const std::string& path, const QDateTime& stamp) {
    constexpr int kMostRecent = 8;
    path_ = path.empty() ? QString() : toQString(absolutePath(path));
    stamp_ = stamp;
    if (!path_.isEmpty()) {
        QStringList paths = recent();
        paths.removeAll(path_);
        paths.prepend(path_);
        QSettings().setValue(kRecentSetting, paths.mid(0, kMostRecent));
    }
    Q_EMIT pathChanged();
}

}  // namespace digestwin
