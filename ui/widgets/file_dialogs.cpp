#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include "core/error.h"
#include "core/files.h"

namespace digestwin {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title, const QStringList& filters,
                        FileChosen chosen) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent,
        [chosen = std::move(chosen)](const QString& path) { chosen(path.toStdString()); });
    return dialog;
}

}  // namespace

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters,
               FileChosen chosen) {
    QFileDialog* dialog = makeDialog(parent, title, filters, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askToChooseFolder(QWidget* parent, const QString& title, FileChosen chosen) {
    QFileDialog* dialog = makeDialog(parent, title, {}, std::move(chosen));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void askToSave(QWidget* parent, const QString& title, const QStringList& filters,
               const QString& name, FileChosen save) {
    QFileDialog* dialog = makeDialog(
        parent, title, filters, [parent, title, save = std::move(save)](const std::string& path) {
            try {
                save(path);
            } catch (const InputError& error) {
                showFailure(parent, title, QString::fromUtf8(error.what()));
            }
        });
    const auto followFilter = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", -1).chopped(1));
    };
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, followFilter);
    followFilter(filters.front());
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(name);
    dialog->open();
}

void askToSaveText(QWidget* parent, const QString& title, const QString& name,
                   const std::shared_ptr<const Source>& source,
                   std::function<std::string()> contents, const QString& filter) {
    askToSave(parent, title, {filter}, name,
              [source, contents = std::move(contents)](const std::string& path) {
                  if (source) requireDistinct(path, source->path());
                  writeFile(path, contents());
              });
}

QStringList tableFilters() {
    return {QObject::tr("Tables (*.csv *.tsv *.txt *.xlsx *.h5)"), QObject::tr("All files (*)")};
}

void askUser(QWidget* parent, const QString& title, const QString& question,
             const std::vector<Answer>& answers) {
    auto* box =
        new QMessageBox(QMessageBox::Warning, title, question, QMessageBox::NoButton, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& [name, action] : answers) {
        QPushButton* button =
            box->addButton(name, action ? QMessageBox::AcceptRole : QMessageBox::RejectRole);
        button->setObjectName(name);
        if (name == answers.front().button) box->setDefaultButton(button);
        // Queued, so that the box is gone before the action opens another.
        if (action)
            QObject::connect(button, &QPushButton::clicked, parent, action, Qt::QueuedConnection);
    }
    box->open();
}

void showFailure(QWidget* parent, const QString& title, const QString& message) {
    askUser(parent, title, message, {{QObject::tr("OK")}});
}

}  // namespace digestwin
