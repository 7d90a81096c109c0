#include "data/reading/layout.h"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "core/text.h"
#include "data/dates.h"
#include "data/reading/headings.h"
#include "data/reading/numbers.h"

namespace digestwin {
namespace {

bool isValue(const Cell& cell) {
    return readNumber(cell.text).any() || readDate(cell.text).any();
}

bool rowHasValues(const Row& row) {
    return std::ranges::any_of(row.cells, isValue);
}

/// The row with the most words. One that names a time comes first.
std::optional<std::size_t> headerOf(std::span<const Row> rows) {
    constexpr std::size_t kSearched = 50;
    const auto merit = [](const Row& row) {
        const auto words = std::ranges::count_if(row.cells, [](const Cell& cell) {
            return !cell.text.empty() && !isValue(cell) &&
                   (cell.text.size() > 8 || !meansMissing(cell.text));
        });
        const bool namesTime = words > 1 && std::ranges::any_of(row.cells, [](const Cell& cell) {
                                   return !isValue(cell) && timeWordOf(cell.text) != TimeWord::None;
                               });
        return std::pair(namesTime, row.filledWidth() > 1 ? words : 0);
    };
    std::vector<std::pair<bool, std::ptrdiff_t>> merits(std::min(rows.size(), kSearched));
    std::ranges::transform(rows.first(merits.size()), merits.begin(), merit);
    const std::size_t best = std::ranges::max_element(merits) - merits.begin();
    if (merits.empty() || rows[best].filledWidth() < 2) return std::nullopt;
    // A row of data with a remark in it is no heading.
    const auto values = std::ranges::count_if(rows[best].cells, isValue);
    return merits[best].second > 0 &&
                   (merits[best].second > values || !readDate(rows[best][0]).any())
               ? std::optional(best)
               : std::nullopt;
}

/// Whether two rows are one heading, as "Digester 1" merged over "Gas" and "pH".
bool areTiers(const Row& upper, const Row& lower) {
    const auto filled = [](const Row& row) {
        return std::ranges::count_if(row.cells,
                                     [](const Cell& cell) { return !cell.text.empty(); });
    };
    const bool spans = filled(upper) > 1 && filled(upper) < std::ssize(lower.cells) &&
                       (upper[0].empty() || lower[0].empty());
    return spans && lower.line == upper.line + 1 && filled(lower) > 1 && !rowHasValues(upper) &&
           !rowHasValues(lower) && !std::ranges::any_of(lower.cells, isUnit, &Cell::text);
}

std::vector<std::string> headingsOf(const Row& upper, const Row& lower) {
    std::vector<std::string> headings(std::max(upper.filledWidth(), lower.filledWidth()));
    std::string_view group;
    for (std::size_t i = 0; i < headings.size(); ++i) {
        if (!upper[i].empty() || lower[i].empty()) group = upper[i];
        headings[i] = validText(trimmed(fmt::format("{} {}", group, lower[i])));
    }
    return headings;
}

/// A heading that repeats is numbered, so that each column can be named.
std::vector<RawColumn> columnsOf(const std::vector<std::string>& header,
                                 std::vector<std::string>& notes) {
    std::vector<RawColumn> columns(header.size());
    std::map<std::string_view, int> seen;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (header[i].empty()) continue;
        columns[i].name = header[i];
        columns[i].unit = unitOf(columns[i].name);
        if (const int count = ++seen[header[i]]; count > 1) {
            columns[i].name += fmt::format(" #{}", count);
            notes.push_back(fmt::format("The heading {} repeats. Column {} is named {}.",
                                        inQuotes(header[i]), i + 1, inQuotes(columns[i].name)));
        }
    }
    return columns;
}

std::string sampleOf(std::span<const Row> rows, std::size_t column) {
    constexpr std::size_t kShown = 3;
    std::vector<std::string> cells;
    for (const Row& row : rows) {
        if (!row[column].empty() && cells.size() < kShown)
            cells.push_back(validText(row[column].substr(0, 40)));
    }
    return joined(cells, "  ");
}

}  // namespace

Layout::Layout(Scanner& scanner) {
    constexpr std::size_t kRows = 200;
    for (Row row; sample.size() < kRows && scanner.next(row);) sample.push_back(row);
    auto header = headerOf(sample);
    if (!header) return;
    if (*header + 1 < sample.size() && areTiers(sample[*header], sample[*header + 1])) ++*header;
    const bool tiers = *header > 0 && areTiers(sample[*header - 1], sample[*header]);
    if (*header > (tiers ? 1U : 0U)) {
        notes.push_back(fmt::format("The headings are on line {}. What is above them is left out.",
                                    sample[*header].line));
    }
    columns = columnsOf(headingsOf(tiers ? sample[*header - 1] : Row(), sample[*header]), notes);
    usualWidth = sample[*header].cells.size();
    sample.erase(sample.begin(), sample.begin() + static_cast<std::ptrdiff_t>(*header) + 1);
    if (sample.empty()) return;

    if (const Row& units = sample.front();
        !rowHasValues(units) && std::ranges::any_of(units.cells, isUnit, &Cell::text)) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (!units[i].empty()) columns[i].unit = bareUnit(units[i]);
        }
        sample.erase(sample.begin());
    }
    std::vector<std::size_t> widths;
    for (const Row& row : sample) widths.push_back(row.cells.size());
    std::ranges::sort(widths);
    if (!widths.empty()) usualWidth = std::max(usualWidth, widths[(widths.size() - 1) / 2]);
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i].sample = sampleOf(sample, i);
}

bool Layout::hasValues() const {
    return !columns.empty() && std::ranges::any_of(sample, rowHasValues);
}

}  // namespace digestwin
