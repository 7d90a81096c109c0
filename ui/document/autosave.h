#pragma once

#include <QLockFile>
#include <QTimer>

#include "ui/document/project_files.h"

namespace digestwin {

/// Keeps a copy of unsaved work in the user's data folder, and removes it when the work is saved or
/// discarded. A copy whose lock no running program holds was left by a crash.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Document& document, ProjectFiles& files, QWidget& window);
    ~Autosave() override;

    static QString folder();

    /// Asks about the latest copy that a crash left, if there is one.
    void offerRecovery();

    /// The user has chosen to close. Otherwise the copy stays, as after a crash.
    void discardOnExit() { discarded_ = true; }

Q_SIGNALS:
    void failed(const QString& message);

private:
    void follow();
    void write();
    void recover(const QString& orphan);

    Document& document_;
    ProjectFiles& files_;
    QWidget& window_;
    QString path_;
    QLockFile lock_;
    QTimer* delay_;
    bool written_ = false;
    bool discarded_ = false;
    Job recovering_;
    std::optional<Job> writing_{std::in_place};
};

}  // namespace digestwin
