#include "data/grid.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

bool isLineEnd(char c) {
    return c == '\n' || c == '\r';
}

/// Of the first lines, how many have the commonest count of `separator`, among those with any.
int evenLines(std::string_view text, char separator) {
    constexpr int kLines = 200;
    std::map<int, int> linesByCount;
    int lines = 0;
    int count = 0;
    bool inQuote = false;
    for (std::size_t i = 0; i <= text.size() && lines < kLines; ++i) {
        if (i == text.size() || isLineEnd(text[i])) {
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

/// The comma counts half, because it is also a decimal mark.
char separatorOf(std::string_view text) {
    return std::ranges::max({',', '\t', ';', '|'}, {}, [&](char candidate) {
        return (candidate == ',' ? 1 : 2) * evenLines(text, candidate);
    });
}

/// Walks the text cell by cell, as RFC 4180 has it. Quoted cells are unescaped where they lie.
class Scanner {
public:
    Scanner(std::string& text, char separator) : text_(text), separator_(separator) {}

    [[nodiscard]] bool done() const { return at_ >= text_.size(); }
    [[nodiscard]] int line() const { return line_; }

    std::string_view cell() {
        while (!done() && text_[at_] == ' ') ++at_;
        const std::size_t start = at_;
        std::size_t end = !done() && text_[at_] == '"' ? unquote() : at_;
        while (!done() && text_[at_] != separator_ && !isLineEnd(text_[at_])) {
            text_[end++] = text_[at_++];
        }
        return trimmed(std::string_view(text_).substr(start, end - start));
    }

    /// Steps over what ended the cell. False if that also ended the row.
    bool rowGoesOn() {
        if (done()) return false;
        const char ending = text_[at_++];
        if (ending == separator_) return true;
        if (ending == '\r' && !done() && text_[at_] == '\n') ++at_;
        ++line_;
        return false;
    }

private:
    std::size_t unquote() {
        const int opened = line_;
        std::size_t end = at_++;
        while (!done()) {
            const char c = text_[at_++];
            if (c == '"') {
                if (done() || text_[at_] != '"') return end;
                ++at_;
            }
            if (c == '\n') ++line_;
            text_[end++] = c;
        }
        throw InputError("The quote that opens on line {} never closes. Close or remove it.",
                         opened);
    }

    std::string& text_;
    char separator_;
    std::size_t at_ = 0;
    int line_ = 1;
};

}  // namespace

Grid::Grid(std::string text) : text_(std::move(text)), separator_(separatorOf(text_)) {
    std::vector<std::size_t> starts;
    for (Scanner scanner(text_, separator_); !scanner.done();) {
        const int line = scanner.line();
        const std::size_t start = cells_.size();
        std::size_t column = 0;
        for (bool more = true; more; more = scanner.rowGoesOn(), ++column) {
            const std::string_view cell = scanner.cell();
            if (cell.empty()) continue;
            if (column >= kMostColumns) {
                throw InputError("Line {} has more than {} columns, which is the limit.", line,
                                 kMostColumns);
            }
            cells_.resize(start + column);
            cells_.push_back(cell);
        }
        if (cells_.size() > kMostCells) {
            throw InputError("There are more than {} cells, which is the limit.", kMostCells);
        }
        if (cells_.size() == start) continue;
        starts.push_back(start);
        rows_.push_back({line, {}});
    }
    starts.push_back(cells_.size());
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        rows_[row].cells = std::span(cells_).subspan(starts[row], starts[row + 1] - starts[row]);
    }
}

}  // namespace digestwin
