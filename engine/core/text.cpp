#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <QRegularExpression>

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include "core/error.h"
#include "core/qt_text.h"

namespace digestwin {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\u00a0";
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty()) {
        if (isSpace(text.front())) {
            text.remove_prefix(1);
        } else if (isSpace(text.back())) {
            text.remove_suffix(1);
        } else if (text.starts_with(kNoBreakSpace)) {
            text.remove_prefix(kNoBreakSpace.size());
        } else if (text.ends_with(kNoBreakSpace)) {
            text.remove_suffix(kNoBreakSpace.size());
        } else {
            break;
        }
    }
    return text;
}

std::string folded(std::string_view text) {
    QString letters = toQString(text).normalized(QString::NormalizationForm_KD).toLower();
    letters.removeIf([](QChar c) { return !c.isLetterOrNumber(); });
    return letters.toStdString();
}

std::string inQuotes(std::string_view text) {
    constexpr qsizetype kLongest = 200;
    const QString whole = toQString(text);
    return fmt::format("'{}{}'", whole.left(kLongest).toStdString(),
                       whole.size() > kLongest ? "..." : "");
}

std::string validText(std::string_view text) {
    return toQString(text).toStdString();
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string suggestion(std::string_view wrong, std::span<const std::string> known) {
    constexpr std::size_t kMostListed = 40;
    const std::string key = folded(wrong);
    const auto distance = [&](const std::string& name) { return editDistance(key, folded(name)); };
    const auto closest = std::ranges::min_element(known, {}, distance);
    if (closest != known.end() && distance(*closest) <= key.size() / 4) {
        return fmt::format("Did you mean {}?", inQuotes(*closest));
    }
    return fmt::format("Choose from: {}{}.",
                       joined(known.first(std::min(known.size(), kMostListed))),
                       known.size() > kMostListed ? ", and more" : "");
}

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const char* const last = std::to_address(text.end());
    const auto [end, error] = fast_float::from_chars(std::to_address(text.begin()), last, value);
    if (error != std::errc() || end != last || !std::isfinite(value)) return std::nullopt;
    return value;
}

double parseTypedNumber(std::string_view text, std::string_view field) {
    static const QRegularExpression kThousands(R"(^[+-]?[1-9]\d{0,2},\d{3}$)");
    std::string plain(trimmed(text));
    const bool ambiguous = kThousands.match(toQString(plain)).hasMatch();
    std::ranges::replace(plain, ',', '.');
    if (ambiguous) {
        std::string whole = plain;
        std::erase(whole, '.');
        throw InputError("{}: {} can be read in two ways. Write {} or {}.", field, inQuotes(text),
                         whole, plain);
    }
    if (const auto value = parseNumber(plain)) return *value;
    throw InputError("{}: {} is not a number. Write it like 1.5 or 1,5.", field, inQuotes(text));
}

std::string formatNumber(double value, int significantDigits) {
    if (std::isnan(value)) return "\u2013";
    if (value == 0) return "0";
    const double size = std::abs(value);
    if (size >= std::pow(10.0, significantDigits - 1) && size < 1e12) {
        return fmt::format("{:.0f}", value);
    }
    return fmt::format("{:.{}g}", value, significantDigits);
}

std::string typesetUnit(const std::string& unit) {
    if (unit == "mgL") return "mg/L";
    return toQString(unit).replace("m3", "m³").replace("ft3", "ft³").toStdString();
}

std::string formatQuantity(double value, const std::string& unit, int significantDigits) {
    const std::string number = formatNumber(value, significantDigits);
    return unit.empty() ? number : number + " " + typesetUnit(unit);
}

}  // namespace digestwin
