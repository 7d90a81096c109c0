#include "data/reading/headings.h"

#include <array>
#include <utility>

#include <QRegularExpression>

#include "core/qt_text.h"
#include "core/text.h"
#include "core/units.h"

namespace digestwin {

bool isUnit(std::string_view text) {
    static const QRegularExpression kOther(
        R"(^(?:[kMG]?Wh?|[kMG]J|tons?|[Ss]m[3³]|[kM]s?cf|[^(\[]{1,12}/(?:d|day|h|L|m[3³]|kg|t)\b.*)$)");
    const std::string unit = bareUnit(text);
    return parseUnit(unit) || kOther.match(toQString(unit)).hasMatch();
}

std::string bareUnit(std::string_view cell) {
    if (cell.size() > 1 && (cell.front() == '(' || cell.front() == '[')) {
        cell = trimmed(cell.substr(1, cell.size() - 2));
    }
    if (cell == "F" || cell == "C") return "°" + std::string(cell);
    return cell == "-" ? "" : validText(cell);
}

std::string unitOf(std::string_view heading) {
    static const QRegularExpression kBracketed(R"([(\[（]((?:[^()\[\]]|\([^()]*\))+)[)\]）])");
    static const QRegularExpression kBreak(R"([\s_,])");
    constexpr std::size_t kLongest = 300;
    const QString text = toQString(heading.substr(0, kLongest));
    for (const auto& match : kBracketed.globalMatch(text)) {
        const std::string unit = match.captured(1).trimmed().toStdString();
        // "Temp (C)" is in degrees, but "Tank (C)" is a name.
        if (isUnit(unit) && (unit.size() > 1 || bareUnit(unit) == unit ||
                             text.contains("temp", Qt::CaseInsensitive)))
            return bareUnit(unit);
    }
    // The longest ending that is a unit. A lone letter, as in "Dig1 T", is more likely a symbol.
    for (const auto& match : kBreak.globalMatch(text)) {
        const QString ending = text.mid(match.capturedEnd()).trimmed().replace('_', '/');
        if ((ending.size() > 1 || ending == "%") && parseUnit(ending.toStdString()))
            return ending.toStdString();
    }
    return {};
}

TimeWord timeWordOf(std::string_view heading) {
    static const std::array kWords{
        std::pair{TimeWord::Year, QRegularExpression("^(year|yr|jahr|annee|ano|anno|jaar)$")},
        std::pair{TimeWord::Month, QRegularExpression("^(month|monat|mois|mes|mese|maand)$")},
        std::pair{TimeWord::Day,
                  QRegularExpression("^(days?(no|number)?|tag|jour|dia|giorno|dag)$")},
        std::pair{TimeWord::Hour, QRegularExpression("^(hours?|hr|stunde|heure|hora|ora|uur)$")},
        std::pair{TimeWord::Date,
                  QRegularExpression("^((sample)?date(time)?|timestamp|datum|fecha|data)$")},
        std::pair{TimeWord::Time,
                  QRegularExpression("^((elapsed)?time(d|days?)?|zeit|temps|tiempo|tempo)$")}};
    const QString word = toQString(folded(heading.substr(0, heading.find_first_of("(["))));
    for (const auto& [meaning, pattern] : kWords) {
        if (pattern.match(word).hasMatch()) return meaning;
    }
    return TimeWord::None;
}

bool isSummaryLabel(std::string_view cell) {
    static const QRegularExpression kLabel(
        "total|totaal|^(sum|som|soma|gesamt|average|avg|mean|media|mittel|durchschnitt|moyenne|"
        "promedio|min|max|std|count)");
    return kLabel.match(toQString(folded(cell))).hasMatch();
}

}  // namespace digestwin
