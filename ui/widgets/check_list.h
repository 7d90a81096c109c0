#pragma once

#include <string>
#include <vector>

#include <QListWidget>

namespace digestwin {

/// Names to tick, in a list that shows `rows` of them.
class CheckList : public QListWidget {
public:
    CheckList(const QString& name, int rows);

    /// None is ticked.
    void setNames(const QStringList& names);

    /// Ticks these alone, and scrolls to the first.
    void check(const std::vector<std::string>& names);

    [[nodiscard]] std::vector<std::string> checked() const;
};

}  // namespace digestwin
