#include "ui/widgets/check_list.h"

#include <algorithm>

#include "ui/widgets/controls.h"

namespace digestwin {

CheckList::CheckList(const QString& name, int rows) {
    setName(*this, name);
    setFixedHeight(rows * (fontMetrics().height() + 4) + 4);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void CheckList::setNames(const QStringList& names) {
    clear();
    addItems(names);
    check({});
}

void CheckList::check(const std::vector<std::string>& names) {
    for (int row = count() - 1; row >= 0; --row) {
        const bool named = std::ranges::count(names, item(row)->text().toStdString()) > 0;
        item(row)->setCheckState(named ? Qt::Checked : Qt::Unchecked);
        if (named) scrollToItem(item(row), PositionAtTop);
    }
}

std::vector<std::string> CheckList::checked() const {
    std::vector<std::string> names;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->checkState() == Qt::Checked)
            names.push_back(item(row)->text().toStdString());
    }
    return names;
}

}  // namespace digestwin
