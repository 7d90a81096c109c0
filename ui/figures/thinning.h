#pragma once

#include "ui/figures/figure_view.h"

namespace digestwin {

/// The series as far as a print of `size` pixels can show it between `x` and `y`. It is cut at the
/// axes, as SVG from Qt 6.4 has no clipping. A line keeps its gaps, and its highest and lowest
/// value in each third of a pixel. Of crowded points that cover each other, one is kept.
Series thinned(const Series& series, Span x, Span y, QSize size);

}  // namespace digestwin
