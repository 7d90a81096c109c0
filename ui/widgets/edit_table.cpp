#include "ui/widgets/edit_table.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTimer>

#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

constexpr int kChoicesRole = Qt::UserRole;

class ChoiceDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        const QStringList choices = index.data(kChoicesRole).toStringList();
        if (choices.isEmpty()) return QStyledItemDelegate::createEditor(parent, option, index);
        auto* box = new QComboBox(parent);
        box->setObjectName("Cell choice");
        box->addItems(choices);
        box->setMaxVisibleItems(25);
        connect(box, &QComboBox::activated, this, &ChoiceDelegate::finish);
        QTimer::singleShot(0, box, &QComboBox::showPopup);
        return box;
    }

    /// An arrow says that the cell has a list.
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.data(kChoicesRole).toStringList().isEmpty()) return;
        QStyleOption arrow;
        arrow.initFrom(option.widget);
        arrow.rect = QRect(option.rect.right() - 14, option.rect.center().y() - 4, 10, 10);
        option.widget->style()->drawPrimitive(QStyle::PE_IndicatorArrowDown, &arrow, painter);
    }

private:
    void finish() {
        auto* box = qobject_cast<QWidget*>(sender());
        Q_EMIT commitData(box);
        Q_EMIT closeEditor(box);
    }
};

}  // namespace

EditTable::EditTable(const QString& name, const QStringList& headings,
                     const std::vector<int>& widthsInDigits) {
    setName(*this, name);
    setColumnCount(static_cast<int>(headings.size()));
    setHorizontalHeaderLabels(headings);
    styleTable(*this);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    for (int column = 0; column < std::ssize(widthsInDigits); ++column) {
        setColumnWidth(column, widthsInDigits[column] * fontMetrics().horizontalAdvance('0'));
    }
    setItemDelegate(new ChoiceDelegate(this));
    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    for (const auto signal : {&QTableView::clicked, &QTableView::activated}) {
        connect(this, signal, this, [this](const QModelIndex& index) {
            if (index.flags().testFlag(Qt::ItemIsEditable) && state() != EditingState) edit(index);
        });
    }
    connect(this, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        Q_EMIT edited(item->row(), item->column(), item->text().trimmed());
    });
}

void EditTable::setTable(const QStringList& headings, const std::vector<std::vector<Cell>>& rows) {
    setColumnCount(static_cast<int>(headings.size()));
    setHorizontalHeaderLabels(headings);
    setCells(rows);
    fitColumns(*this);
}

void EditTable::setCells(const std::vector<std::vector<Cell>>& rows) {
    const QSignalBlocker blocker(this);
    setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < columnCount(); ++column) {
            const Cell& cell = rows[row][column];
            if (item(row, column) == nullptr) setItem(row, column, new QTableWidgetItem);
            QTableWidgetItem& shown = *item(row, column);
            shown.setText(cell.text);
            shown.setData(kChoicesRole, cell.editable ? cell.choices : QStringList());
            shown.setFlags(shown.flags().setFlag(Qt::ItemIsEditable, cell.editable));
        }
    }
}

}  // namespace digestwin
