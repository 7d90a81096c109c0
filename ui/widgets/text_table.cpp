#include "ui/widgets/text_table.h"

#include <algorithm>

#include <QHeaderView>
#include <QPainter>

#include "core/qt_text.h"
#include "ui/widgets/controls.h"

namespace digestwin {

class TextTable::Model final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setHeadings(const QStringList& headings) {
        beginResetModel();
        headings_ = headings;
        rows_ = 0;
        endResetModel();
    }

    void setRows(int count, std::function<Row(std::size_t)> rowAt) {
        beginResetModel();
        rows_ = count;
        rowAt_ = std::move(rowAt);
        cachedIndex_ = -1;
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : rows_;
    }

    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(headings_.size());
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? headings_.value(section)
                                                                        : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (index.row() != cachedIndex_) cached_ = rowAt_(cachedIndex_ = index.row());
        if (role == Qt::DisplayRole) return toQString(cached_.cells.at(index.column()));
        // A long cell may be cut short.
        if (const std::string& text = cached_.cells.at(index.column());
            role == Qt::ToolTipRole && text.size() > 20)
            return plainToolTip(toQString(text));
        if (role == Qt::DecorationRole && index.column() == 0 && cached_.swatch.isValid()) {
            return cached_.swatch;
        }
        if (role != Qt::FontRole || !cached_.bold) return {};
        QFont bold;
        bold.setBold(true);
        return bold;
    }

private:
    QStringList headings_;
    int rows_ = 0;
    std::function<Row(std::size_t)> rowAt_;
    mutable Row cached_;
    mutable int cachedIndex_ = -1;
};

TextTable::TextTable(const QString& name) : model_(new Model(this)) {
    setName(*this, name);
    QTableView::setModel(model_);
    setSelectionBehavior(SelectRows);
    styleTable(*this);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &TextTable::chosenRowsChanged);
    connect(model_, &QAbstractItemModel::modelReset, this, &TextTable::chosenRowsChanged);
    for (const auto signal : {&QTableView::clicked, &QTableView::activated}) {
        connect(this, signal, this,
                [this](const QModelIndex& index) { Q_EMIT rowChosen(index.row()); });
    }
}

void TextTable::setHeadings(const QStringList& headings, const std::vector<int>& widthsInDigits) {
    model_->setHeadings(headings);
    for (int column = 0; column < std::ssize(widthsInDigits); ++column) {
        setColumnWidth(column, widthsInDigits[column] * fontMetrics().horizontalAdvance('0'));
    }
}

void TextTable::setHeadings(const std::vector<std::string>& headings, int widthInDigits) {
    QStringList texts;
    std::vector<int> widths;
    for (const std::string& heading : headings) {
        texts << toQString(heading);
        widths.push_back(std::clamp(static_cast<int>(texts.back().size()) + 2, widthInDigits, 45));
    }
    setHeadings(texts, widths);
}

void TextTable::setRows(std::size_t count, std::function<Row(std::size_t)> rowAt) {
    if (count > 0 || model_->rowCount({}) > 0)
        model_->setRows(static_cast<int>(count), std::move(rowAt));
}

std::vector<std::size_t> TextTable::chosenRows() const {
    std::vector<std::size_t> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows()) rows.push_back(index.row());
    std::ranges::sort(rows);
    return rows;
}

void TextTable::setPlaceholder(const QString& text) {
    if (std::exchange(placeholder_, text) != text) viewport()->update();
}

void TextTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_->rowCount({}) > 0) return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, placeholder_);
}

}  // namespace digestwin
