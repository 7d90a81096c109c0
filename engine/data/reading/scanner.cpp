#include "data/reading/scanner.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/error.h"
#include "core/text.h"
#include "data/raw_table.h"

namespace digestwin {
namespace {

/// Of the first lines, how many have the commonest count of `separator`, among those with any.
int evenLines(std::string_view text, char separator) {
    constexpr int kLines = 200;
    std::map<int, int> linesByCount;
    int lines = 0;
    int count = 0;
    bool inQuote = false;
    for (std::size_t i = 0; i <= text.size() && lines < kLines; ++i) {
        if (i == text.size() || text[i] == '\n' || text[i] == '\r') {
            if (count > 0) ++linesByCount[count];
            ++lines;
            count = 0;
            inQuote = false;
        } else if (text[i] == '"') {
            inQuote = !inQuote;
        } else if (text[i] == separator && !inQuote) {
            ++count;
        }
    }
    int most = 0;
    for (const auto& entry : linesByCount) most = std::max(most, entry.second);
    return most;
}

}  // namespace

// The comma counts half, because it is also a decimal mark.
char separatorOf(std::string_view text) {
    return std::ranges::max({',', '\t', ';', '|'}, {}, [&](char candidate) {
        return (candidate == ',' ? 1 : 2) * evenLines(text.substr(0, 1U << 22U), candidate);
    });
}

std::size_t Row::filledWidth() const {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].text.empty()) --width;
    return width;
}

bool Scanner::next(Row& row) {
    while (at_ < text_.size()) {
        row.line = line_;
        row.cells.clear();
        for (bool more = true; more; ++at_) {
            Cell& cell = row.cells.emplace_back();
            if (!takePlainNumber(cell)) cell.text = takeText();
            more = at_ < text_.size() && text_[at_] == separator_;
            if (row.cells.size() <= RawTable::kMostColumns) continue;
            if (!cell.text.empty()) {
                throw InputError("Line {} has more than {} columns, which is the limit.", row.line,
                                 RawTable::kMostColumns);
            }
            row.cells.pop_back();
        }
        if (at_ < text_.size() && text_[at_ - 1] == '\r' && text_[at_] == '\n') ++at_;
        ++line_;
        if (row.filledWidth() > 0) return true;
    }
    return false;
}

// Up to 15 digits and their power of ten are both exact, so one division rounds correctly. That
// takes a third of the time of the general parser, to which every other cell goes.
inline bool Scanner::takePlainNumber(Cell& cell) {
    static constexpr std::array kPowers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool negative = at_ < text_.size() && text_[at_] == '-';
    std::size_t end = at_ + (negative ? 1 : 0);
    std::uint64_t mantissa = 0;
    const auto takeDigits = [&] {
        const std::size_t first = end;
        for (; end < text_.size() && isDigit(text_[end]); ++end)
            mantissa = 10 * mantissa + (text_[end] - '0');
        return end - first;
    };
    const std::size_t whole = takeDigits();
    std::size_t decimals = 0;
    if (end < text_.size() && text_[end] == '.') {
        ++end;
        decimals = takeDigits();
    }
    if (whole == 0 || whole + decimals >= kPowers.size() || !endsCell(end)) return false;
    const double size =
        static_cast<double>(static_cast<std::int64_t>(mantissa)) / kPowers[decimals];
    cell = {text_.substr(at_, end - at_), negative ? -size : size, decimals};
    at_ = end;
    return true;
}

std::string_view Scanner::takeText() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    const std::string_view quoted =
        at_ < text_.size() && text_[at_] == '"' ? quotedText() : std::string_view();
    const std::size_t start = at_;
    std::size_t end = at_;
    while (!endsCell(end)) ++end;
    at_ = end;
    const std::string_view plain = trimmed(text_.substr(start, end - start));
    if (quoted.empty() || plain.empty()) return quoted.empty() ? plain : trimmed(quoted);
    return unescaped_.emplace_back(std::string(quoted) + std::string(plain));
}

std::string_view Scanner::quotedText() {
    const std::size_t start = ++at_;
    bool escapes = false;
    for (;; at_ += 2, escapes = true) {
        at_ = text_.find('"', at_);
        if (at_ == std::string_view::npos) {
            throw InputError("The quote that opens on line {} never closes. Close or remove it.",
                             line_);
        }
        if (!text_.substr(at_).starts_with("\"\"")) break;
    }
    const std::string_view inside = text_.substr(start, at_++ - start);
    line_ += static_cast<int>(std::ranges::count(inside, '\n'));
    if (!escapes) return inside;
    std::string& text = unescaped_.emplace_back();
    for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) text += inside[i];
    return text;
}

}  // namespace digestwin
