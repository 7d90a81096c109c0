#pragma once

#include "ui/figures/figure_view.h"

namespace digestwin {

/// As PNG or vector PDF, by the suffix. The size and the light theme do not depend on the window.
/// Throws InputError, and leaves an existing file as it was, if it cannot be saved.
void saveFigure(const Figure& figure, const std::string& path, std::optional<Span> zoom = {});

}  // namespace digestwin
