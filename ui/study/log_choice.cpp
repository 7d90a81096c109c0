#include "ui/study/log_choice.h"

#include <QPushButton>
#include <QVBoxLayout>

#include "core/error.h"
#include "core/qt_text.h"
#include "ui/widgets/controls.h"

namespace digestwin {

LogChoice::LogChoice(const Document& document)
    : document_(document), choice_(makeChoice(tr("Log"))), about_(new Message("About the log")) {
    choice_->setPlaceholderText(tr("No log yet"));
    QPushButton* picker = makeButton(tr("Open a plant log…"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* widget : std::initializer_list<QWidget*>{choice_, about_, picker})
        layout->addWidget(widget);

    connect(picker, &QPushButton::clicked, this, &LogChoice::logWanted);
    connect(choice_, &QComboBox::currentIndexChanged, this, &LogChoice::follow);
    connect(&document, &Document::logsChanged, this, &LogChoice::list);
    list(nullptr);
}

const std::shared_ptr<const InputFile>& LogChoice::required() const {
    if (!log_) throw InputError("Open a plant log first.");
    return log_;
}

void LogChoice::list(const std::shared_ptr<const InputFile>& added) {
    const auto& logs = document_.project().logs;
    const auto chosen = std::ranges::find(logs, added ? added : log_) - logs.begin();
    const QSignalBlocker blocker(choice_);
    choice_->clear();
    for (const auto& log : logs) choice_->addItem(toQString(log->name()));
    choice_->setCurrentIndex(static_cast<int>(std::min(chosen, std::ssize(logs) - 1)));
    follow();
}

void LogChoice::follow() {
    const int index = choice_->currentIndex();
    const auto log = index < 0 ? nullptr : document_.project().logs.at(index);
    about_->showNote(log ? extentOf(log->table) : QString());
    if (std::exchange(log_, log) != log) Q_EMIT changed();
}

QString extentOf(const Table& table) {
    return QObject::tr("%1 days, from %2 to %3%4.")
        .arg(QString::number(table.days.size()),
             toQString(formatDay(table.days.front(), table.calendar)),
             toQString(formatDay(table.days.back(), table.calendar)),
             table.synthetic ? QObject::tr(", synthetic") : QString());
}

}  // namespace digestwin
