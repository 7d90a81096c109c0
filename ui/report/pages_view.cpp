#include "ui/report/pages_view.h"

#include <QPainter>
#include <QScrollBar>

#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

constexpr int kPageGap = 14;

}  // namespace

PagesView::PagesView() {
    setName(*this, tr("Report preview"));
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(40);
}

void PagesView::present(std::shared_ptr<const ReportPages> pages) {
    pages_ = std::move(pages);
    startAfresh();
}

void PagesView::resizeEvent(QResizeEvent* /*event*/) {
    startAfresh();
}

void PagesView::startAfresh() {
    images_.clear();
    const int whole = pages_ ? kPageGap + pages_->count() * (pageSize().height() + kPageGap) : 0;
    verticalScrollBar()->setRange(0, whole - viewport()->height());
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

QSize PagesView::pageSize() const {
    const double scale = (viewport()->width() - 2 * kPageGap) / pages_->size().width();
    return (pages_->size() * std::clamp(scale, 0.1, 1.3)).toSize();
}

const QImage& PagesView::imageOf(int page) {
    if (!images_.contains(page)) {
        auto image =
            std::make_unique<QImage>(pageSize() * devicePixelRatioF(), QImage::Format_RGB32);
        image->fill(Qt::white);
        const double scale = image->width() / pages_->size().width();
        const Canvas canvas(*image);
        canvas.painter().scale(scale, scale);
        pages_->paint(canvas, page);
        images_.insert(page, image.release());
    }
    return *images_[page];
}

void PagesView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), palette().color(QPalette::Midlight));
    for (int page = 0; pages_ && page < pages_->count(); ++page) {
        const QRect paper(
            {(viewport()->width() - pageSize().width()) / 2,
             kPageGap + page * (pageSize().height() + kPageGap) - verticalScrollBar()->value()},
            pageSize());
        if (paper.intersects(viewport()->rect())) painter.drawImage(paper, imageOf(page));
    }
}

}  // namespace digestwin
