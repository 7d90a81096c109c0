#include "data/reading/numbers.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/text.h"

namespace digestwin {
namespace {

/// `text` has only ASCII, with an apostrophe for each kind of space.
std::optional<double> readWithMark(std::string_view text, char mark) {
    const char grouping = mark == '.' ? ',' : '.';
    std::string plain;
    if (text.starts_with('-') || text.starts_with('+')) {
        plain += text.front();
        text.remove_prefix(1);
    }
    std::size_t run = 0;  // Digits since the start, or since the last grouping mark.
    bool grouped = false;
    std::size_t at = 0;
    for (; at < text.size(); ++at) {
        if (isDigit(text[at])) {
            plain += text[at];
            ++run;
            continue;
        }
        if (text[at] != grouping && text[at] != '\'') break;
        if (grouped ? run != 3 : (run == 0 || run > 3 || text.front() == '0')) return std::nullopt;
        grouped = true;
        run = 0;
    }
    const std::string_view rest = text.substr(at);
    if ((grouped && run != 3) || rest.find(grouping) != std::string_view::npos) return std::nullopt;
    plain += rest;
    std::ranges::replace(plain, mark, '.');
    return parseNumber(plain);
}

}  // namespace

NumberReadings readNumber(std::string_view cell) {
    constexpr std::size_t kLongest = 64;
    if (cell.empty() || cell.size() > kLongest) return {};
    if (const auto value = parseNumber(cell)) {
        // The usual case. Only a point with three digits after it could also group thousands.
        const std::size_t point = cell.find('.');
        if (point == std::string_view::npos) return {value, value};
        if (point + 4 != cell.size()) return {value, std::nullopt};
    }

    std::string text(cell.ends_with('%') ? trimmed(cell.substr(0, cell.size() - 1)) : cell);
    constexpr std::array<std::array<std::string_view, 2>, 6> kSpellings{{{"\u2212", "-"},
                                                                         {" ", "'"},
                                                                         {"\u00a0", "'"},
                                                                         {"\u202f", "'"},
                                                                         {"\u2009", "'"},
                                                                         {"\u2019", "'"}}};
    for (const auto& [from, to] : kSpellings) {
        for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
            text.replace(at, from.size(), to);
        }
    }
    return {readWithMark(text, '.'), readWithMark(text, ',')};
}

bool isDash(std::string_view cell) {
    return cell == "-" || cell == "\u2013" || cell == "\u2014";
}

bool meansMissing(std::string_view cell) {
    constexpr std::array<std::string_view, 9> kWords{"",     "na", "nan", "nd",     "null",
                                                     "none", "nv", "ka",  "missing"};
    return cell.empty() || std::ranges::find(kWords, folded(cell)) != kWords.end();
}

}  // namespace digestwin
