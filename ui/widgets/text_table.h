#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QTableView>

namespace digestwin {

/// A read-only table of plain text. It asks only for the rows that it shows, so refilling it costs
/// the same for ten rows as for ten thousand.
class TextTable : public QTableView {
    Q_OBJECT

public:
    struct Row {
        std::vector<std::string> cells;
        QColor swatch;  ///< Shown before the first cell, if it is valid.
        bool bold = false;
    };

    explicit TextTable(const QString& name);

    /// The last column takes the width that the others leave.
    void setHeadings(const QStringList& headings, const std::vector<int>& widthsInDigits);
    void setHeadings(const std::vector<std::string>& headings, int widthInDigits);
    void setRows(std::size_t count, std::function<Row(std::size_t)> rowAt);

    [[nodiscard]] std::vector<std::size_t> chosenRows() const;

    /// What to say while there are no rows.
    void setPlaceholder(const QString& text);

Q_SIGNALS:
    /// By a click, or with Enter.
    void rowChosen(std::size_t row);
    void chosenRowsChanged();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    class Model;
    Model* model_;
    QString placeholder_;
};

}  // namespace digestwin
