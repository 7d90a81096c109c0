#pragma once

#include <array>

#include <QColor>

#include "audit/warning.h"

namespace digestwin {

/// The colours of the window and of both plotting libraries. Series and states use Okabe and Ito's
/// palette, which colour-blind readers can tell apart.
struct Theme {
    QColor window, panel, surface, line, text, faintText, accent, error;
    std::array<QColor, 7> series;
    std::array<QColor, 3> severities;

    static const Theme& light();
    static const Theme& dark();

    /// The one that applyTheme last set. Widgets get a palette change when it changes.
    static const Theme& current();

    [[nodiscard]] QColor ofSeries(int index) const { return series.at(index % series.size()); }
    [[nodiscard]] QColor of(Severity severity) const {
        return severities.at(static_cast<std::size_t>(severity));
    }
};

void applyTheme(const Theme& theme);

/// The user's last choice, or else the desktop's.
const Theme& preferredTheme();

/// Applies the theme, and remembers it.
void chooseTheme(const Theme& theme);

QColor withAlpha(QColor colour, int alpha);

}  // namespace digestwin
