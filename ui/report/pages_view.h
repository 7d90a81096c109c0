#pragma once

#include <QAbstractScrollArea>
#include <QCache>

#include "ui/report/report_pages.h"

namespace digestwin {

/// A report's pages, one below the other. Each is drawn when it first comes into view.
class PagesView : public QAbstractScrollArea {
public:
    PagesView();

    /// Null shows none. The view stays where it was.
    void present(std::shared_ptr<const ReportPages> pages);

    [[nodiscard]] const ReportPages* pages() const { return pages_.get(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QSize pageSize() const;
    const QImage& imageOf(int page);
    void startAfresh();

    std::shared_ptr<const ReportPages> pages_;
    QCache<int, QImage> images_{8};
};

}  // namespace digestwin
