#pragma once

#include <functional>
#include <map>

#include <QTabWidget>

namespace digestwin {

/// Tabs whose pages are made when they are first shown.
class LazyTabs : public QTabWidget {
public:
    explicit LazyTabs(const QString& name);

    /// Adds a tab, or starts the one of that title afresh. Without `make`, it is hidden.
    void setPage(const QString& title, std::function<QWidget*()> make);

private:
    void fillCurrent();

    std::map<QWidget*, std::function<QWidget*()>> waiting_;
};

}  // namespace digestwin
