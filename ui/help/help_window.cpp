#include "ui/help/help_window.h"

#include <algorithm>

#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QTreeWidget>
#include <QVBoxLayout>

#include "core/qt_text.h"
#include "studies/manifest.h"
#include "ui/help/manual.h"
#include "ui/help/manual_view.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

enum ItemRole : std::uint16_t { PathRole = Qt::UserRole, AnchorRole, TextRole };

void resizeToDigits(QWidget& window, int wide, int high) {
    const int digit = window.fontMetrics().horizontalAdvance('0');
    window.resize((digit * QSize(wide, high)).boundedTo(0.9 * window.screen()->availableSize()));
}

QPushButton* makeBackButton(ManualView& view) {
    QPushButton* back = makeButton(QObject::tr("Back"));
    back->setAutoDefault(false);
    back->setEnabled(false);
    back->setShortcut(QKeySequence::Back);
    QObject::connect(back, &QPushButton::clicked, &view, &ManualView::goBack);
    QObject::connect(&view, &ManualView::opened, back,
                     [back](const QString&, const QString&, bool can) { back->setEnabled(can); });
    return back;
}

}  // namespace

HelpWindow::HelpWindow(QWidget* parent)
    : QDialog(parent),
      search_(new QLineEdit),
      found_(new Message("Search result")),
      contents_(new QTreeWidget),
      view_(new ManualView(tr("Manual page"))) {
    setName(*this, tr("Manual"));
    setWindowTitle(tr("Digestwin manual"));
    setName(*search_, tr("Search the manual"));
    search_->setPlaceholderText(search_->accessibleName());
    search_->setClearButtonEnabled(true);
    setName(*contents_, tr("Contents"));
    contents_->setHeaderHidden(true);
    fillContents();

    auto* top = new QHBoxLayout;
    top->addWidget(makeBackButton(*view_));
    top->addWidget(search_, 1);
    auto* side = new QWidget;
    side->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 38);
    auto* column = new QVBoxLayout(side);
    column->addLayout(top);
    column->addWidget(found_);
    column->addWidget(contents_, 1);
    layOutPage(*this, side, view_);
    resizeToDigits(*this, 145, 88);

    connect(search_, &QLineEdit::textChanged, this, &HelpWindow::search);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        const QTreeWidgetItemIterator first(
            contents_, QTreeWidgetItemIterator::NotHidden | QTreeWidgetItemIterator::Selectable);
        if (*first == nullptr) return;
        contents_->setCurrentItem(*first);
        contents_->setFocus();
    });
    connect(contents_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item != nullptr)
            view_->open(item->data(0, PathRole).toString(), item->data(0, AnchorRole).toString());
    });
    connect(view_, &ManualView::opened, this, &HelpWindow::follow);
    new QShortcut(QKeySequence::Find, this, search_, qOverload<>(&QWidget::setFocus));
}

void HelpWindow::present(const QString& path, const QString& anchor) {
    show();
    raise();
    activateWindow();
    view_->open(path, anchor);
    search_->setFocus();
}

void HelpWindow::fillContents() {
    for (const ManualPage& page : manualPages()) {
        QTreeWidgetItem* first = nullptr;
        for (const ManualSection& section : page.sections) {
            auto* item = first == nullptr ? first = new QTreeWidgetItem(contents_)
                                          : new QTreeWidgetItem(first);
            item->setText(0, section.title);
            item->setData(0, PathRole, page.path);
            item->setData(0, AnchorRole, section.anchor);
            item->setData(0, TextRole, section.text);
        }
    }
}

// A page that is listed only for the sake of its sections cannot be selected.
void HelpWindow::search() {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    const QSignalBlocker blocker(contents_);
    int count = 0;
    for (QTreeWidgetItemIterator next(contents_); *next != nullptr; ++next) {
        QTreeWidgetItem& item = **next;
        const QString text = item.data(0, TextRole).toString();
        const bool matches = std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        count += matches ? 1 : 0;
        item.setHidden(!matches);
        item.setFlags(item.flags().setFlag(Qt::ItemIsSelectable, matches));
        item.setExpanded(!words.isEmpty());
        if (matches && item.parent() != nullptr) item.parent()->setHidden(false);
    }
    contents_->setCurrentItem(nullptr);
    found_->showNote(words.isEmpty() ? QString() : tr("Sections with these words: %1").arg(count));
    view_->markWords(words);
}

void HelpWindow::follow(const QString& path, const QString& anchor) {
    const QSignalBlocker blocker(contents_);
    for (QTreeWidgetItemIterator next(contents_); *next != nullptr; ++next) {
        if ((*next)->data(0, PathRole) != path ||
            (!anchor.isEmpty() && (*next)->data(0, AnchorRole) != anchor))
            continue;
        contents_->setCurrentItem(*next);
        return;
    }
}

void showAbout(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("About Digestwin"));
    setName(*dialog, dialog->windowTitle());
    auto* licences = new ManualView(QObject::tr("Licences"));
    QPushButton* close = makeButton(QObject::tr("Close"), "primary");
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeBackButton(*licences));
    buttons->addStretch();
    buttons->addWidget(close);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(makeLabel(QObject::tr("Digestwin %1, a digital twin for anaerobic digesters")
                                    .arg(toQString(programVersion())),
                                "heading"));
    layout->addWidget(licences, 1);
    layout->addLayout(buttons);
    resizeToDigits(*dialog, 100, 80);
    dialog->open();
    licences->open("resources/licences.md");
}

}  // namespace digestwin
