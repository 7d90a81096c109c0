#pragma once

#include <algorithm>

#include <QStringList>

#include "core/qt_text.h"
#include "core/text.h"
#include "data/mapping.h"

// Between a mapping's values and the text of its controls.
namespace digestwin {

template <class Enum>
QStringList wordList() {
    QStringList words;
    for (const std::string_view word : kWords<Enum>) words << toQString(word);
    return words;
}

template <class Enum>
Enum fromWord(const QString& word) {
    return static_cast<Enum>(std::max<qsizetype>(0, wordList<Enum>().indexOf(word)));
}

inline QString textOf(std::optional<double> number) {
    return number ? toQString(formatNumber(*number, 10)) : QString();
}

/// None for an empty field. Throws InputError, naming `field`, for what is no number.
inline std::optional<double> optionalNumber(const QString& text, std::string_view field) {
    return text.trimmed().isEmpty() ? std::nullopt
                                    : std::optional(parseTypedNumber(text.toStdString(), field));
}

/// Makes a change to the mapping, which may throw InputError.
using MappingEdit = std::function<void(const std::function<void(Mapping&)>&)>;

}  // namespace digestwin
