#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QMessageBox>

#include "core/error.h"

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

void showFailure(QWidget* parent, const QString& title, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, message, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace digestwin
