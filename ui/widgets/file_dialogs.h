#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QObject>
#include <QStringList>

#include "core/source.h"

class QWidget;

// They return at once, and call back only if the user chooses a file. A filter is written as
// "PNG image (*.png)".
namespace digestwin {

using FileChosen = std::function<void(const std::string& path)>;

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters,
               FileChosen chosen);

void askToChooseFolder(QWidget* parent, const QString& title, FileChosen chosen);

/// A name without a suffix gets that of the chosen filter. If `save` throws InputError, the user
/// is shown why.
void askToSave(QWidget* parent, const QString& title, const QStringList& filters,
               const QString& name, FileChosen save);

/// Writes `contents()` to a file, which may not be `source`, if that is given.
void askToSaveText(QWidget* parent, const QString& title, const QString& name,
                   const std::shared_ptr<const Source>& source,
                   std::function<std::string()> contents,
                   const QString& filter = QObject::tr("CSV table (*.csv)"));

QStringList tableFilters();

struct Answer {
    QString button;
    std::function<void()> action;  ///< None for the one that cancels.
};

/// The first answer is the default.
void askUser(QWidget* parent, const QString& title, const QString& question,
             const std::vector<Answer>& answers);

void showFailure(QWidget* parent, const QString& title, const QString& message);

}  // namespace digestwin
