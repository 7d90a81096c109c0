#include "ui/figures/plot_keys.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <QKeyEvent>

#include "ui/figures/plot_ranges.h"

namespace digestwin {

std::optional<KeyedView> movedByKey(const Figure& figure, KeyedView view, const QKeyEvent& key) {
    const Span whole = wholeXSpan(figure);
    const Span upright = ySpanWithin(figure, view.shown, false);
    auto& [x, y, shown] = view;
    if (!shown.holds(x)) x = std::midpoint(shown.from, shown.to);
    if (!upright.holds(y)) y = std::midpoint(upright.from, upright.to);
    const double share = key.modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 0.01;
    const auto zoomBy = [&view](double factor) {
        view.shown = {std::lerp(view.x, view.shown.from, factor),
                      std::lerp(view.x, view.shown.to, factor)};
    };
    switch (key.key()) {
    case Qt::Key_Left: x -= share * (shown.to - shown.from); break;
    case Qt::Key_Right: x += share * (shown.to - shown.from); break;
    case Qt::Key_Down: y -= share * (upright.to - upright.from); break;
    case Qt::Key_Up: y += share * (upright.to - upright.from); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(0.5); break;
    case Qt::Key_Minus: zoomBy(2); break;
    case Qt::Key_Home: shown = whole; break;
    case Qt::Key_Return:
    case Qt::Key_Enter: break;
    default: return std::nullopt;
    }
    x = std::clamp(x, whole.from, whole.to);
    y = std::clamp(y, upright.from, upright.to);
    const double beyond = x - std::clamp(x, shown.from, shown.to);
    shown = {shown.from + beyond, shown.to + beyond};
    return view;
}

}  // namespace digestwin
