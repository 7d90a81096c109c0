#pragma once

namespace digestwin {

/// The size of the application's type, against the desktop's.
double typeScale();

/// Changes the application's font, and with it the sizes that open widgets took from the old one.
void setTypeScale(double scale);

}  // namespace digestwin
