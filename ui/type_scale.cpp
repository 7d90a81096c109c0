#include "ui/type_scale.h"

#include <functional>
#include <vector>

#include <QApplication>
#include <QHeaderView>
#include <QPointer>

namespace digestwin {
namespace {

constexpr const char* kScaleProperty = "typeScale";

QSize scaled(QSize size, double ratio) {
    const auto one = [&](int length) {
        return length < QWIDGETSIZE_MAX ? qRound(length * ratio) : length;
    };
    return {one(size.width()), one(size.height())};
}

/// Notes the sizes that a widget has been given. The result scales them, unless the widget has
/// followed the font by itself meanwhile.
std::function<void()> resizerOf(QWidget& widget, double ratio) {
    const bool ownFont = (widget.font().resolveMask() & QFont::SizeResolved) != 0 &&
                         widget.testAttribute(Qt::WA_SetFont) && widget.font().pointSizeF() > 0;
    return [alive = QPointer(&widget), least = widget.minimumSize(), most = widget.maximumSize(),
            font = widget.font(), ownFont, ratio]() mutable {
        if (alive == nullptr || alive->isWindow()) return;
        if (alive->minimumSize() == least && alive->maximumSize() == most) {
            if (most != scaled(most, ratio)) alive->setMaximumSize(scaled(most, ratio));
            if (!least.isNull()) alive->setMinimumSize(scaled(least, ratio));
        }
        if (ownFont && alive->font().pointSizeF() == font.pointSizeF()) {
            font.setPointSizeF(font.pointSizeF() * ratio);
            alive->setFont(font);
        } else if (alive->font().resolveMask() == 0 && alive->font() != QApplication::font(alive)) {
            alive->setFont({});  // Lifting a style sheet leaves some widgets with their old font.
        }
    };
}

/// Columns that stretch, or fit their contents, see to themselves.
void resizeSections(QHeaderView& header, double ratio) {
    if (header.orientation() == Qt::Vertical) {
        header.setDefaultSectionSize(qRound(header.defaultSectionSize() * ratio));
        return;
    }
    for (int i = 0; i < header.count() - (header.stretchLastSection() ? 1 : 0); ++i) {
        if (header.sectionResizeMode(i) == QHeaderView::Interactive)
            header.resizeSection(i, qRound(header.sectionSize(i) * ratio));
    }
}

}  // namespace

double typeScale() {
    const QVariant scale = qApp->property(kScaleProperty);
    return scale.isValid() ? scale.toDouble() : 1;
}

void setTypeScale(double scale) {
    const double ratio = scale / typeScale();
    if (ratio == 1) return;
    std::vector<std::function<void()>> resizers;
    for (QWidget* widget : QApplication::allWidgets()) {
        resizers.push_back(resizerOf(*widget, ratio));
        if (auto* header = qobject_cast<QHeaderView*>(widget)) resizeSections(*header, ratio);
    }
    qApp->setProperty(kScaleProperty, scale);
    // Without a style sheet in force, the font reaches every widget.
    const QString styleSheet = qApp->styleSheet();
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * ratio);
    qApp->setStyleSheet({});
    QApplication::setFont(font);
    qApp->setStyleSheet(styleSheet);
    for (const auto& resize : resizers) resize();
}

}  // namespace digestwin
