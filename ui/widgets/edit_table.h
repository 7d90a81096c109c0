#pragma once

#include <vector>

#include <QTableWidget>

namespace digestwin {

/// A table of plain text in which some cells can be typed in, and some chosen from a list.
class EditTable : public QTableWidget {
    Q_OBJECT

public:
    struct Cell {
        QString text;
        bool editable = false;
        QStringList choices;  ///< If there are none, it is typed.
    };

    EditTable(const QString& name, const QStringList& headings,
              const std::vector<int>& widthsInDigits);

    /// Keeps the selection and the scrolling.
    void setCells(const std::vector<std::vector<Cell>>& rows);

    /// Also sets the columns, each as wide as it needs.
    void setTable(const QStringList& headings, const std::vector<std::vector<Cell>>& rows);

Q_SIGNALS:
    void edited(int row, int column, const QString& text);
};

}  // namespace digestwin
