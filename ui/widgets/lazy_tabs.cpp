#include "ui/widgets/lazy_tabs.h"

#include <QVBoxLayout>

#include "ui/widgets/controls.h"

namespace digestwin {

LazyTabs::LazyTabs(const QString& name) {
    setName(*this, name);
    setDocumentMode(true);
    connect(this, &QTabWidget::currentChanged, this, &LazyTabs::fillCurrent);
}

void LazyTabs::setPage(const QString& title, std::function<QWidget*()> make) {
    int index = 0;
    while (index < count() && tabText(index) != title) ++index;
    if (index == count()) {
        auto* holder = new QWidget;
        (new QVBoxLayout(holder))->setContentsMargins({});
        addTab(holder, title);
    }
    QWidget* holder = widget(index);
    qDeleteAll(holder->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    waiting_.erase(holder);
    const bool shown = make != nullptr;
    if (shown) waiting_[holder] = std::move(make);
    if (!shown && index == currentIndex()) setCurrentIndex(0);
    setTabVisible(index, shown);
    fillCurrent();
}

void LazyTabs::fillCurrent() {
    const auto page = waiting_.extract(currentWidget());
    if (!page) return;
    QLayout& layout = *page.key()->layout();
    auto* message = new Message("Page error");
    layout.addWidget(message);
    message->attempt([&] { layout.addWidget(page.mapped()()); });
}

}  // namespace digestwin
