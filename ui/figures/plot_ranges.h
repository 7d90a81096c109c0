#pragma once

#include "ui/figures/figure_view.h"

namespace digestwin {

/// All of the figure's x values. A parity plot gets the same span on both axes.
Span wholeXSpan(const Figure& figure);

/// The values within `x`, with a margin.
Span ySpanWithin(const Figure& figure, Span x, bool fromZero);

/// `wanted`, moved and cut to lie within `whole`.
Span keptWithin(Span wanted, Span whole);

/// Whether its points are joined in the order of x.
bool isJoined(Mark mark);

bool isParity(const Figure& figure);

}  // namespace digestwin
