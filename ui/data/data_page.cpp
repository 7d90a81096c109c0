#include "ui/data/data_page.h"

#include <QApplication>
#include <QClipboard>
#include <QPushButton>
#include <QShortcut>
#include <QStackedWidget>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/files.h"
#include "data/mapping_file.h"
#include "ui/data/catalogue_dialog.h"
#include "ui/data/inspection_view.h"
#include "ui/data/mapping_form.h"
#include "ui/data/mapping_memory.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

namespace digestwin {

DataPage::DataPage(Document& document)
    : document_(document),
      logs_(makeChoice(tr("Logs in this project"))),
      remove_(makeIconButton(tr("Remove log"), "remove")),
      draftControls_(new QWidget),
      form_(new MappingForm(std::bind_front(&DataPage::edit, this))),
      message_(new Message("Import message")),
      progress_(new Progress(tr("Import progress"))),
      import_(makeButton(tr("Import"), "primary")),
      cancel_(makeButton(tr("Cancel"))),
      views_(new QStackedWidget),
      inspection_(new InspectionView(std::bind_front(&DataPage::edit, this))) {
    setObjectName("Data page");
    QPushButton* first = makeButton(tr("Open a plant log…"), "primary");
    views_->addWidget(
        makeEmptyView(tr("Open, paste or drop a CSV or xlsx file of your plant's log."), first));
    views_->addWidget(inspection_);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(import_, 1);
    buttons->addWidget(cancel_);
    auto* footer = new QVBoxLayout;
    footer->addWidget(progress_);
    footer->addLayout(buttons);
    auto* right = new QWidget;
    auto* stage = new QVBoxLayout(right);
    stage->setContentsMargins(0, 8, 8, 8);
    stage->addWidget(message_);
    stage->addWidget(views_, 1);
    layOutPage(*this, makeSidebar(makeSideColumn(), footer), right);

    connect(first, &QPushButton::clicked, this, &DataPage::askToOpen);
    connect(import_, &QPushButton::clicked, this, &DataPage::importDraft);
    connect(cancel_, &QPushButton::clicked, &draft_, &Draft::cancel);
    connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated, this,
            [this] { openText(QApplication::clipboard()->text()); });
    connect(&draft_, &Draft::changed, this, &DataPage::showDraft);
    connect(&draft_, &Draft::progressed, progress_, &Progress::report);
    connect(&draft_, &Draft::failed, message_, &Message::showError);
    connect(&document, &Document::logsChanged, this, &DataPage::showDraft);
    connect(&document, &Document::replaced, &draft_, &Draft::close);
    showDraft();
}

QWidget* DataPage::makeSideColumn() {
    QPushButton* open = makeButton(tr("Open…"));
    QPushButton* paste = makeButton(tr("Paste"));
    QPushButton* catalogue = makeButton(tr("Catalogue…"));
    auto* sources = new QHBoxLayout;
    for (QPushButton* button : {open, paste, catalogue}) sources->addWidget(button);
    auto* stored = new QHBoxLayout;
    stored->addWidget(logs_, 1);
    stored->addWidget(remove_);
    auto* controls = new QVBoxLayout(draftControls_);
    controls->setContentsMargins({});
    controls->addWidget(form_);
    controls->addLayout(makeMappingButtons());

    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->addLayout(sources);
    layout->addLayout(stored);
    layout->addWidget(draftControls_);
    layout->addStretch();

    connect(open, &QPushButton::clicked, this, &DataPage::askToOpen);
    connect(paste, &QPushButton::clicked, this,
            [this] { openText(QApplication::clipboard()->text()); });
    connect(catalogue, &QPushButton::clicked, this, [this] {
        auto* dialog = new CatalogueDialog(this);
        connect(dialog, &CatalogueDialog::obtained, this,
                [this](const auto& source) { draft_.open([source] { return source; }); });
        dialog->open();
    });
    connect(logs_, &QComboBox::activated, this, [this](int index) {
        const auto log = document_.project().logs.at(index);
        draft_.open([log] { return log->source; }, log->mapping);
    });
    connect(remove_, &QToolButton::clicked, this, &DataPage::askToRemove);
    return column;
}

QLayout* DataPage::makeMappingButtons() {
    const QStringList filters{tr("Mapping (*.toml)")};
    QPushButton* load = makeButton(tr("Load mapping…"));
    QPushButton* save = makeButton(tr("Save mapping…"));
    connect(load, &QPushButton::clicked, this, [this, filters] {
        digestwin::askToOpen(this, tr("Load mapping"), filters, [this](const std::string& path) {
            edit([&](Mapping& mapping) { mapping = mappingFromToml(readTextFile(path), path); });
        });
    });
    connect(save, &QPushButton::clicked, this, [this, filters] {
        askToSave(this, tr("Save mapping"), filters, "mapping",
                  [this](const std::string& path) { writeFile(path, toToml(draft_.mapping())); });
    });
    auto* row = new QHBoxLayout;
    row->addWidget(load);
    row->addWidget(save);
    return row;
}

void DataPage::askToOpen() {
    digestwin::askToOpen(this, tr("Open a plant log"), tableFilters(),
                         [this](const std::string& path) { open(path); });
}

void DataPage::open(const std::string& path) {
    draft_.open([path] { return Source::ofFile(path); });
}

void DataPage::openText(const QString& text) {
    if (text.trimmed().isEmpty()) {
        message_->showError(
            tr("There is nothing to paste. Copy the cells of a spreadsheet, with their headings."));
        return;
    }
    // The byte-order mark says that it is UTF-8.
    draft_.open([text] { return Source::ofBytes("Pasted table", "\ufeff" + text.toStdString()); });
}

void DataPage::edit(const std::function<void(Mapping&)>& change) {
    try {
        Mapping mapping = draft_.mapping();
        change(mapping);
        draft_.setMapping(std::move(mapping));
    } catch (const InputError& error) {
        showDraft();
        message_->showError(QString::fromUtf8(error.what()));
    }
}

void DataPage::importDraft() {
    const auto log = draft_.inspection()->log;
    document_.addLog(log);
    remembering_.start(
        [log](const Job::Link&) {
            rememberMapping(*log->source, log->mapping);
            return true;
        },
        [](const auto&) {}, [this](const QString& message) { message_->showError(message); });
    Q_EMIT imported();
}

void DataPage::askToRemove() {
    const auto log = storedLog();
    askUser(this, tr("Remove log"),
            tr("Remove %1 from the project? Runs that used it keep their copy.")
                .arg(toQString(log->name())),
            {{tr("Remove"), [this, log] { document_.removeLog(log); }}, {tr("Cancel")}});
}

std::shared_ptr<const InputFile> DataPage::storedLog() const {
    for (const auto& log : document_.project().logs) {
        if (log->source == draft_.source() &&
            log->mapping.read.sheets == draft_.mapping().read.sheets)
            return log;
    }
    return nullptr;
}

void DataPage::showLogs() {
    const auto& logs = document_.project().logs;
    logs_->clear();
    logs_->setPlaceholderText(tr("Logs in this project: %1").arg(logs.size()));
    for (const auto& log : logs) logs_->addItem(toQString(log->name()));
    const auto stored = std::ranges::find(logs, storedLog());
    logs_->setCurrentIndex(stored == logs.end() ? -1 : static_cast<int>(stored - logs.begin()));
    logs_->setEnabled(!logs.empty());
    remove_->setEnabled(stored != logs.end());
}

void DataPage::showDraft() {
    showLogs();
    const auto& source = draft_.source();
    views_->setCurrentIndex(source ? 1 : 0);
    draftControls_->setVisible(source != nullptr);
    message_->showError(draft_.problem());
    if (!draft_.busy()) progress_->hide();
    cancel_->setEnabled(draft_.busy());

    const auto stored = storedLog();
    const bool current = stored && stored->mapping == draft_.mapping();
    const QString update = current ? tr("Imported") : tr("Import the changes");
    import_->setText(stored ? update : tr("Import"));
    import_->setEnabled(!draft_.busy() && draft_.inspection() && draft_.inspection()->log &&
                        !current);
    import_->setToolTip(draft_.problem().isEmpty() ? QString() : plainToolTip(draft_.problem()));
    if (!source) return;
    form_->present(draft_.mapping(), draft_.sheets());
    inspection_->present(*source, draft_.mapping(), draft_.inspection());
}

}  // namespace digestwin
