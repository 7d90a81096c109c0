#include "ui/widgets/settings_dialog.h"

#include <QDialog>
#include <QPushButton>
#include <QVBoxLayout>

#include "ui/widgets/controls.h"

namespace digestwin {

SettingsPanel* askForSettings(QWidget* parent, const QString& title, const QString& sentence,
                              const QString& button, const ParameterSet& defaults,
                              std::function<void(const ParameterSet&)> accept, QWidget* above) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(dialog->fontMetrics().horizontalAdvance('0') * 56);
    auto* about = new Message("Dialog help");
    about->showNote(sentence);
    auto* panel = new SettingsPanel(defaults);
    auto* error = new Message("Dialog error");
    QPushButton* cancel = makeButton(QObject::tr("Cancel"));
    QPushButton* proceed = makeButton(button, "primary");
    auto* layout = new QVBoxLayout(dialog);
    for (QWidget* widget : std::initializer_list<QWidget*>{about, above, panel, error}) {
        if (widget != nullptr) layout->addWidget(widget);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QPushButton* own : {cancel, proceed}) {
        own->setAutoDefault(false);  // Enter confirms a number.
        buttons->addWidget(own);
    }
    layout->addLayout(buttons);
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(proceed, &QPushButton::clicked, dialog, [=, accept = std::move(accept)] {
        error->attempt([&] {
            accept(panel->values());
            dialog->accept();
        });
    });
    dialog->open();
    return panel;
}

}  // namespace digestwin
