#pragma once

#include "ui/figures/figure_view.h"

class QKeyEvent;

namespace digestwin {

/// Where the keyboard's cursor is in a plot, and what the plot shows.
struct KeyedView {
    double x = kMissing;
    double y = kMissing;
    Span shown;
};

/// The arrows move the cursor, ten times as far with Shift, and take the view along. Plus and minus
/// zoom about it, and Home shows all. Enter leaves it where it is. None for any other key.
std::optional<KeyedView> movedByKey(const Figure& figure, KeyedView view, const QKeyEvent& key);

}  // namespace digestwin
