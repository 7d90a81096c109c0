#include "ui/data/catalogue_dialog.h"

#include <QPushButton>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text_table.h"

namespace digestwin {

CatalogueDialog::CatalogueDialog(QWidget* parent)
    : QDialog(parent),
      entries_(new TextTable(tr("Datasets"))),
      details_(new Message("Dataset details")),
      message_(new Message("Dataset message")),
      progress_(new Progress(tr("Download"))),
      open_(makeButton(tr("Open dataset"), "primary")),
      copy_(makeButton(tr("Use a local copy…"))) {
    setWindowTitle(tr("Dataset catalogue"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(860, 340);
    entries_->setHeadings({tr("Name"), tr("Data"), tr("What it is")}, {19, 11});
    entries_->setRows(catalogue().size(), [](std::size_t row) {
        const CatalogueEntry& listed = catalogue()[row];
        return TextTable::Row{
            {listed.name, listed.mapping.synthetic ? "synthetic" : "measured", listed.title}};
    });
    QPushButton* close = makeButton(tr("Close"));
    open_->setDefault(true);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(progress_, 1);
    buttons->addStretch();
    for (QPushButton* button : {close, copy_, open_}) buttons->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(entries_, 1);
    layout->addWidget(details_);
    layout->addWidget(message_);
    layout->addLayout(buttons);

    connect(entries_, &TextTable::chosenRowsChanged, this, &CatalogueDialog::showEntry);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(open_, &QPushButton::clicked, this, [this] { obtain({}); });
    connect(copy_, &QPushButton::clicked, this, [this] {
        askToOpen(this, tr("Local copy"), tableFilters(),
                  [this](const std::string& path) { obtain(path); });
    });
    entries_->selectRow(0);
}

const CatalogueEntry& CatalogueDialog::entry() const {
    return catalogue().at(std::max(0, entries_->currentIndex().row()));
}

void CatalogueDialog::showEntry() {
    const CatalogueEntry& chosen = entry();
    QString text = tr("%1 Licence: %2.")
                       .arg(toQString(chosen.mapping.citation), toQString(chosen.mapping.licence));
    if (!chosen.builtIn())
        text +=
            tr("\nFrom %1\nSHA-256 %2").arg(toQString(chosen.address), toQString(chosen.sha256));
    details_->showNote(text);
    open_->setText(DatasetCache().find(chosen) ? tr("Open") : tr("Download and open"));
    copy_->setEnabled(!chosen.builtIn());
    message_->dismiss();
}

void CatalogueDialog::obtain(const std::string& copy) {
    message_->dismiss();
    job_.start(
        [chosen = &entry(), copy, reporter = progress_->reporter()](const Job::Link& link) {
            const DatasetCache cache;
            return copy.empty() ? cache.fetch(*chosen, link.monitor(reporter))
                                : cache.adopt(*chosen, *Source::ofFile(copy));
        },
        [this](const auto& source) {
            Q_EMIT obtained(*source);
            accept();
        },
        [this](const QString& message) {
            progress_->hide();
            message_->showError(message);
        });
}

}  // namespace digestwin
