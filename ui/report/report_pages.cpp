#include "ui/report/report_pages.h"

#include <algorithm>

#include <QPageSize>
#include <QPainter>

#include "core/qt_text.h"

namespace digestwin {
namespace {

constexpr double kMargin = 19 * kPixelsPerMm;

/// Of the strips that stay together with the first, as far as `most`.
double heightTogether(std::span<const Strip> strips, double most) {
    double height = 0;
    for (const Strip& strip : strips) {
        height += strip.gapAbove + strip.height;
        if (!strip.staysWithNext || height > most) break;
    }
    return height;
}

}  // namespace

ReportPages::ReportPages(const Report& report, const Monitor& monitor)
    : title_(toQString(report.title)),
      size_(QPageSize::size(report.letterPaper ? QPageSize::Letter : QPageSize::A4,
                            QPageSize::Millimeter) *
            kPixelsPerMm) {
    const double room = textArea().height();
    std::vector<Strip> strips = stripsOf(report, textArea().width(), monitor);
    double used = 0;
    const auto place = [&](Strip strip) {
        if (pages_.back().empty()) strip.gapAbove = 0;
        used += strip.gapAbove + strip.height;
        pages_.back().push_back(std::move(strip));
    };
    pages_.emplace_back();
    for (std::size_t i = 0; i < strips.size(); ++i) {
        // What would not fit on any page breaks where it must.
        const bool held = i > 0 && strips[i - 1].staysWithNext;
        const double together =
            heightTogether(std::span(strips).subspan(i, held ? 1 : strips.size() - i), room);
        const double needed = together > room ? std::max(strips[i].height, room / 5) : together;
        if (used > 0 && used + needed > room) {
            pages_.emplace_back();
            used = 0;
            const auto& headings = strips[i].headings;
            if (headings && heightTogether(*headings, room) < room / 2)
                std::ranges::for_each(*headings, place);
        }
        place(strips[i]);
    }
}

QRectF ReportPages::textArea() const {
    return QRectF({}, size_).adjusted(kMargin, kMargin, -kMargin, -kMargin);
}

void ReportPages::paint(const Canvas& canvas, int page) const {
    const Theme& theme = *Look::onPaper().theme;
    QPainter& painter = canvas.painter();
    painter.save();
    paintFoot(painter, page);
    painter.translate(textArea().topLeft());
    for (const Strip& strip : pages_.at(page)) {
        painter.translate(0, strip.gapAbove);
        if (!strip.texts.empty()) painter.setFont(strip.face.font());
        painter.setPen(strip.face.faint ? theme.faintText : theme.text);
        for (const auto& [left, text] : strip.texts)
            painter.drawText(QPointF(left, strip.face.pixels), text);
        for (const auto& [left, figure] : strip.figures) {
            painter.translate(left, 0);
            figure.paint(canvas);
            painter.translate(-left, 0);
        }
        painter.translate(0, strip.height);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(strip.face.bold ? theme.text : theme.line, 0.6));
        if (strip.ruleWidth > 0) painter.drawLine(QLineF(0, 0, strip.ruleWidth, 0));
    }
    painter.restore();
}

void ReportPages::paintFoot(QPainter& painter, int page) const {
    const QRectF foot(textArea().bottomLeft(), QSizeF(textArea().width(), kMargin));
    painter.setFont(Face{10}.font());
    painter.setPen(Look::onPaper().theme->faintText);
    painter.drawText(foot, Qt::AlignVCenter,
                     wrapped(title_, painter.font(), foot.width() * 0.8, 1).value(0));
    painter.drawText(foot, Qt::AlignVCenter | Qt::AlignRight,
                     QObject::tr("Page %1 of %2").arg(page + 1).arg(count()));
}

}  // namespace digestwin
