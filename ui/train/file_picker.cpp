#include "ui/train/file_picker.h"

#include <QFormLayout>
#include <QPushButton>

#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

namespace digestwin {

FilePicker::FilePicker()
    : message_(new Message("File message")),
      questions_(new QWidget),
      // In the order of DateOrder and DecimalMark.
      dateOrder_(makeChoice(tr("Date order"),
                            {tr("Detect"), tr("Day first"), tr("Month first"), tr("Year first")})),
      decimalMark_(makeChoice(tr("Decimal mark"), {tr("Detect"), tr("Point"), tr("Comma")})) {
    QFormLayout* questions = makeForm(questions_);
    for (QComboBox* choice : {dateOrder_, decimalMark_}) {
        questions->addRow(choice->objectName(), choice);
        connect(choice, &QComboBox::activated, this, &FilePicker::read);
    }
    questions_->hide();
    QPushButton* open = makeButton(tr("Open a CSV file…"));
    connect(open, &QPushButton::clicked, this, &FilePicker::ask);

    QFormLayout* form = makeForm(this);
    form->addRow(open);
    form->addRow(message_);
    form->addRow(questions_);
}

void FilePicker::ask() {
    askToOpen(this, tr("Open a plant log or a saved run"),
              {tr("Tables (*.csv *.tsv *.txt *.h5)"), tr("All files (*)")},
              [this](const std::string& path) {
                  path_ = path;
                  dateOrder_->setCurrentIndex(0);
                  decimalMark_->setCurrentIndex(0);
                  questions_->hide();
                  read();
              });
}

void FilePicker::read() {
    const ReadOptions options{static_cast<DateOrder>(dateOrder_->currentIndex()),
                              static_cast<DecimalMark>(decimalMark_->currentIndex())};
    message_->showNote(tr("Reading…"));
    reading_.start(
        [path = path_, options](const Job::Link&) { return readInputFile(path, options); },
        [this](const std::shared_ptr<const InputFile>& file) {
            message_->dismiss();
            Q_EMIT opened(file);
        },
        [this](const QString& message) {
            message_->showError(message);
            questions_->show();
        });
}

}  // namespace digestwin
