#pragma once

#include <QDateTime>
#include <QWidget>

#include "ui/document/document.h"
#include "ui/job.h"

namespace digestwin {

/// New, Open, Save and Save As, off the GUI thread. None of them drops unsaved work without asking.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    ProjectFiles(Document& document, QWidget& window);

    /// Empty until the project has been saved or opened.
    [[nodiscard]] const QString& path() const { return path_; }

    /// The latest first.
    static QStringList recent();

    void startNew();
    void askToOpen();
    void open(const std::string& path);

    /// `then` is called only if the project was saved.
    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});

    /// Calls `then` at once if all is saved, and else when the user has saved or discarded.
    void whenSettled(const std::function<void()>& then);

    /// Takes over a project that has no file.
    void adopt(Project project, bool saved);

Q_SIGNALS:
    void pathChanged();

private:
    void write(const std::string& path, const std::function<void()>& then);
    void setPath(const std::string& path, const QDateTime& stamp);

    Document& document_;
    QWidget& window_;
    QString path_;
    QDateTime stamp_;  ///< Of the file, when we last read or wrote it.
    Job job_;
};

}  // namespace digestwin
