#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>

#include "core/error.h"

namespace digestwin {

Message::Message(const QString& name) {
    setObjectName(name);
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWordWrap(true);
    // A long path must not widen the column that holds it.
    QSizePolicy policy = sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    setSizePolicy(policy);
    hide();
}

void Message::showError(const QString& text) {
    showNote(text);
    setForegroundRole(QPalette::BrightText);
}

void Message::showNote(const QString& text) {
    setForegroundRole(QPalette::PlaceholderText);
    setText(text);
    setVisible(!text.isEmpty());
}

void Message::attempt(const std::function<void()>& action) {
    try {
        dismiss();
        action();

    } catch (const InputError& error) {
        showError(QString::fromUtf8(error.what()));
    }
}

Progress::Progress(const QString& name) {
    setName(*this, name);
    hide();
}

void Progress::report(const QString& stage, double fraction) {
    setFormat(stage + " %p %");
    setValue(qRound(100 * fraction));
    show();
}

void setName(QWidget& widget, const QString& name) {
    widget.setObjectName(name);
    widget.setAccessibleName(name);
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

QComboBox* makeChoice(const QString& name, const QStringList& items) {
    auto* choice = new Unwheeled<QComboBox>;
    setName(*choice, name);
    choice->setFocusPolicy(Qt::StrongFocus);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(6);
    choice->addItems(items);
    return choice;
}

std::string chosenIn(const QComboBox& choice, std::string_view what) {
    if (choice.currentIndex() < 0) throw InputError("Choose {}.", what);
    return choice.currentText().toStdString();
}

QCheckBox* makeSwitch(const QString& name, const QString& help) {
    auto* box = new QCheckBox(name);
    setName(*box, name);
    box->setToolTip(help);
    return box;
}

QPushButton* makeButton(const QString& name, const char* role) {
    auto* button = new QPushButton(name);
    setName(*button, name);
    button->setProperty("role", role);
    return button;
}

QToolButton* makeIconButton(const QString& name, const QString& icon) {
    auto* button = new QToolButton;
    setName(*button, name);
    button->setToolTip(name);
    button->setIcon(iconNamed(icon));
    button->setIconSize({14, 14});
    button->setAutoRaise(true);
    return button;
}

QPlainTextEdit* makeTextPage(const QString& name) {
    auto* page = new QPlainTextEdit;
    setName(*page, name);
    page->setReadOnly(true);
    page->setFrameShape(QFrame::NoFrame);
    return page;
}

void styleTable(QTableView& table) {
    table.setSelectionMode(QTableView::SingleSelection);
    table.setTabKeyNavigation(false);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setIconSize({10, 10});
    table.verticalHeader()->hide();
    table.verticalHeader()->setMinimumSectionSize(0);
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 6);
    table.horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table.horizontalHeader()->setHighlightSections(false);
    table.horizontalHeader()->setStretchLastSection(true);
}

void fitColumns(QTableView& table) {
    const QHeaderView& header = *table.horizontalHeader();
    table.resizeColumnsToContents();
    for (int column = 0; column + 1 < header.count(); ++column) {
        table.setColumnWidth(
            column, std::max(header.sectionSizeHint(column),
                             static_cast<QAbstractItemView&>(table).sizeHintForColumn(column) + 9));
    }
}

QFormLayout* makeForm(QWidget* parent) {
    auto* form = new QFormLayout(parent);
    form->setContentsMargins({});
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

QWidget* makeSidebar(QWidget* content, QLayout* footer) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setMinimumWidth(area->fontMetrics().horizontalAdvance('0') * 44);
    if (footer == nullptr) return area;
    auto* sidebar = new QWidget;
    auto* layout = new QVBoxLayout(sidebar);
    layout->setContentsMargins({});
    layout->addWidget(area, 1);
    footer->setContentsMargins(9, 0, 9, 8);
    layout->addLayout(footer);
    return sidebar;
}

QWidget* makeEmptyView(const QString& sentence, QPushButton* button) {
    auto* view = new QWidget;
    auto* layout = new QVBoxLayout(view);
    layout->setSpacing(14);
    layout->addStretch();
    QLabel* label = makeLabel(sentence);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignCenter);
    layout->addWidget(label);
    layout->addWidget(button, 0, Qt::AlignCenter);
    layout->addStretch();
    return view;
}

void layOutPage(QWidget& page, QWidget* left, QWidget* right) {
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(right);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({1, 1000});
    auto* layout = new QHBoxLayout(&page);
    layout->setContentsMargins({});
    layout->addWidget(splitter);
}

QWidget* makePage(const std::vector<PageRow>& rows) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 6, 0, 0);
    for (const PageRow& row : rows) {
        auto* layout = new QHBoxLayout;
        for (const auto& [widget, share] : row.widgets) {
            if (widget != nullptr) layout->addWidget(widget, share);
        }
        column->addLayout(layout, layout->count() == 0 ? 0 : row.height);
    }
    return page;
}

QIcon iconNamed(const QString& name) {
    // Each slider has one, so they are made once.
    static QHash<QString, QIcon> made;
    QIcon& icon = made[name];
    if (!icon.isNull()) return icon;
    icon.addFile(":/icons/" + name + ".svg");
    // The style's own disabled icon is paler, which on a dark window is brighter.
    QPixmap faded = icon.pixmap(48);
    QPainter painter(&faded);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.fillRect(faded.rect(), QColor(0, 0, 0, 90));
    painter.end();
    icon.addPixmap(faded, QIcon::Disabled);
    return icon;
}

QString plainToolTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

}  // namespace digestwin
