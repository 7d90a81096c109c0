#include "data/headings.h"

#include <array>
#include <utility>

#include <QRegularExpression>

#include "core/qt_text.h"
#include "core/text.h"

namespace digestwin {
namespace {

QRegularExpression anyCase(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// One simple unit. U+FFFD stands where a file's encoding lost a superscript or a degree sign.
QString simpleUnit() {
    return R"((?:[ns]?(?:m|ft)\^?[3³\x{FFFD}]|[nmk]?l|[mkµ]?g|t|lbs?|gal|m?mol|meq|s?cf[mhd]?|mgd|gpd)"
           R"(|kwh?|ppm|%|percent|(?:[°\x{FFFD}]|deg) ?[cf]|d|days?|h|hours?|min|s|weeks?|m?bar|[hk]pa))";
}

}  // namespace

bool isUnit(std::string_view text) {
    static const auto kUnit = anyCase(QString("^%1(?:[ /].*)?$").arg(simpleUnit()));
    return kUnit.match(toQString(bareUnit(text))).hasMatch();
}

std::string bareUnit(std::string_view cell) {
    if (cell.size() > 1 && (cell.front() == '(' || cell.front() == '[')) {
        cell = trimmed(cell.substr(1, cell.size() - 2));
    }
    return cell == "-" ? "" : std::string(cell);
}

std::string unitOf(std::string_view heading) {
    static const auto kBracketed = anyCase(R"([(\[（]([^()\[\]]+)[)\]）]\s*$)");
    static const auto kTrailing =
        anyCase(QString(R"([ _](%1(?:[/_]%1)+|mgl|gal|mgd|deg[cf]|percent|s?cfm|n?m[3³])$)")
                    .arg(simpleUnit()));
    const QString text = toQString(heading);
    if (const auto match = kBracketed.match(text); match.hasMatch()) {
        const std::string unit = match.captured(1).trimmed().toStdString();
        return isUnit(unit) ? unit : "";
    }
    return kTrailing.match(text).captured(1).replace('_', '/').replace("mgL", "mg/L").toStdString();
}

TimeWord timeWordOf(std::string_view heading) {
    static const std::array kWords{
        std::pair{TimeWord::Year, anyCase("^(year|yr|jahr|annee|ano|anno|jaar)$")},
        std::pair{TimeWord::Month, anyCase("^(month|monat|mois|mes|mese|maand)$")},
        std::pair{TimeWord::Day, anyCase("^(days?(no|number)?|tag|jour|dia|giorno|dag)$")},
        std::pair{TimeWord::Date, anyCase("^(date(time)?|timestamp|datum|fecha|data)$")},
        std::pair{TimeWord::Time, anyCase("^(time(d|days?)?|zeit|temps|tiempo|tempo)$")}};
    const QString word = toQString(folded(heading.substr(0, heading.find_first_of("(["))));
    for (const auto& [meaning, pattern] : kWords) {
        if (pattern.match(word).hasMatch()) return meaning;
    }
    return TimeWord::None;
}

bool isSummaryLabel(std::string_view cell) {
    static const auto kLabel = anyCase(
        "total|totaal|^(sum|som|soma|gesamt|average|avg|mean|media|mittel|durchschnitt|moyenne|"
        "promedio|min|max|std|count)");
    return kLabel.match(toQString(folded(cell))).hasMatch();
}

}  // namespace digestwin
