#pragma once

#include <QApplication>
#include <QTabWidget>
#include <QToolBar>

#include "driver.h"

namespace digestwin::testing {

using Visit = std::function<void(const QString& place)>;

/// Shows each tab within `area`, and the tabs within those.
inline void visitTabs(QWidget& area, const QString& place, const Visit& visit) {
    QApplication::processEvents();
    const QList<QTabWidget*> all = area.findChildren<QTabWidget*>();
    const auto outermost = std::ranges::find_if(all, [&](const QTabWidget* tabs) {
        return tabs->isVisible() && std::ranges::none_of(all, [&](const QTabWidget* other) {
                   return other != tabs && other->isAncestorOf(tabs);
               });
    });
    if (outermost == all.end()) {
        visit(place);
        return;
    }
    QTabWidget& tabs = **outermost;
    for (int tab = 0; tab < tabs.count(); ++tab) {
        if (!tabs.isTabVisible(tab)) continue;
        tabs.setCurrentIndex(tab);
        visitTabs(*tabs.currentWidget(), place + ", " + tabs.tabText(tab), visit);
    }
    tabs.setCurrentIndex(0);
}

/// Shows each page of the rail, with each of its tabs.
inline void visitPages(Driver& driver, const Visit& visit) {
    for (QAction* page : driver.find<QToolBar>("rail").actions()) {
        if (!page->isCheckable()) continue;
        page->trigger();
        visitTabs(*driver.window().centralWidget(), page->text(), visit);
    }
}

}  // namespace digestwin::testing
