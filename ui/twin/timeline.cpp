#include "ui/twin/timeline.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <QMouseEvent>
#include <QPainter>

#include "core/qt_text.h"
#include "ui/figures/figure_view.h"
#include "ui/widgets/controls.h"

namespace digestwin {
namespace {

constexpr int kLanes = 3;
constexpr int kLaneHeight = 15;
constexpr int kAxisHeight = 17;
constexpr int kMargin = 14;
constexpr double kNarrowest = 7;

}  // namespace

Timeline::Timeline() {
    setName(*this, tr("Timeline"));
    setToolTip(tr("Drag an event to move it, or its end to change how long it lasts"));
    setFixedHeight(kLanes * kLaneHeight + kAxisHeight + 3);
}

void Timeline::present(std::vector<Event> events, int days) {
    events_ = std::move(events);
    days_ = days;
    update();
}

void Timeline::choose(int index) {
    chosen_ = index;
    update();
}

double Timeline::xOf(double day) const {
    return kMargin + day * (width() - 2 * kMargin) / days_;
}

QRectF Timeline::barOf(std::size_t index) const {
    const Event& event = events_[index];
    return {xOf(event.day), 3.0 + static_cast<double>(index % kLanes * kLaneHeight),
            std::max(kNarrowest, xOf(event.endDay()) - xOf(event.day)), kLaneHeight - 3};
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(figureFont(10));
    const double axis = height() - kAxisHeight;
    const int decade =
        static_cast<int>(std::pow(10, std::max(0.0, std::floor(std::log10(days_ / 2.0)))));
    for (int day = 0; day <= days_; day += days_ > 12 * decade ? 2 * decade : decade) {
        painter.setPen(withAlpha(theme.faintText, 60));
        painter.drawLine(QLineF(xOf(day), 0, xOf(day), axis + 3));
        painter.setPen(theme.faintText);
        painter.drawText(QRectF(xOf(day) - 30, axis, 60, kAxisHeight), Qt::AlignCenter,
                         QString::number(day));
    }
    for (std::size_t i = 0; i < events_.size(); ++i) {
        const QRectF bar = barOf(i);
        painter.setPen(std::cmp_equal(i, chosen_) ? QPen(theme.text, 1.5) : Qt::NoPen);
        painter.setBrush(withAlpha(theme.accent, events_[i].passing() ? 120 : 220));
        painter.drawRoundedRect(bar, 2, 2);
        const double room =
            (i + kLanes < events_.size() ? barOf(i + kLanes).left() : width()) - bar.right() - 4;
        painter.setPen(theme.text);
        if (room > 20)
            painter.drawText(QRectF(bar.right() + 3, bar.top(), room, bar.height()),
                             Qt::AlignVCenter, toQString(events_[i].label()));
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    const QPointF at = event->position();
    for (std::size_t i = 0; i < events_.size(); ++i) {
        const QRectF bar = barOf(i);
        if (!bar.adjusted(-3, -1, 4, 1).contains(at)) continue;
        grip_ = Grip{events_[i], events_[i], at.x(),
                     events_[i].durationDays > 0 && at.x() > bar.right() - 2};
        Q_EMIT chosen(static_cast<int>(i));
        return;
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (!grip_) return;
    Grip& grip = *grip_;
    const double shift = std::round((event->position().x() - grip.x) / (xOf(1) - xOf(0)));
    Event next = grip.original;
    if (!grip.byEnd) next.day = std::clamp(next.day + shift, 0.0, std::max(next.day, days_ - 1.0));
    if (grip.byEnd)
        next.durationDays = std::max(next.durationDays + shift, std::min(1.0, next.durationDays));
    if (next == grip.now) return;
    Q_EMIT moved(grip.now, next, grip.moved);
    // A change may have been refused.
    if (std::ranges::count(events_, grip.now) > 0) return;
    grip.now = next;
    grip.moved = true;
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
    grip_.reset();
}

}  // namespace digestwin
