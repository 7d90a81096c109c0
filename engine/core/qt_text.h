#pragma once

#include <string_view>

#include <QString>

namespace digestwin {

/// The engine's text is UTF-8.
inline QString toQString(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

}  // namespace digestwin
