#include "data/number_columns.h"

#include "core/error.h"
#include "core/text.h"
#include "data/numbers.h"

namespace digestwin {
namespace {

/// Which decimal marks some cell could not do without.
struct Evidence {
    bool point = false;
    bool comma = false;

    [[nodiscard]] bool any() const { return point || comma; }
};

struct Scan {
    Evidence evidence;
    std::size_t numbers = 0;
    std::vector<std::size_t> doubtfulRows;
    std::vector<std::size_t> unreadableRows;
};

/// Reads the cells that leave no doubt.
Scan scan(ColumnSource& source, std::span<const Grid::Row> rows) {
    Scan result;
    source.column.values.assign(rows.size(), kMissing);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string_view cell = rows[row][source.index];
        const auto [withPoint, withComma] = readNumber(cell);
        if (!withPoint && !withComma) {
            if (!meansMissing(cell)) result.unreadableRows.push_back(row);
            continue;
        }
        ++result.numbers;
        if (withPoint && withComma && *withPoint != *withComma) {
            result.doubtfulRows.push_back(row);
            continue;
        }
        result.evidence.point |= !withComma;
        result.evidence.comma |= !withPoint;
        source.column.values[row] = withPoint.value_or(withComma.value_or(kMissing));
    }
    return result;
}

void settle(ColumnSource& source, std::span<const Grid::Row> rows, const Scan& scanned,
            Evidence evidence, char separator) {
    for (const std::size_t row : scanned.doubtfulRows) {
        const std::string_view cell = rows[row][source.index];
        const double withPoint = readNumber(cell).withPoint.value_or(kMissing);
        const double withComma = readNumber(cell).withComma.value_or(kMissing);
        // Programs that separate with commas write decimal points.
        if (!evidence.any() && separator == ',') evidence.point = true;
        if (evidence.point == evidence.comma) {
            throw InputError(
                "{} on line {}, in {}, could be {} or {}. Give the decimal mark (--decimal point "
                "or "
                "comma).",
                inQuotes(cell), rows[row].line, inQuotes(source.column.name), withPoint, withComma);
        }
        source.column.values[row] = evidence.point ? withPoint : withComma;
    }
}

std::string unreadableNote(const ColumnSource& source, std::span<const Grid::Row> rows,
                           const std::vector<std::size_t>& unreadable) {
    constexpr std::size_t kListed = 10;
    std::vector<std::string> cells;
    for (const std::size_t row :
         std::span(unreadable).first(std::min(unreadable.size(), kListed))) {
        cells.push_back(
            fmt::format("{} on line {}", inQuotes(rows[row][source.index]), rows[row].line));
    }
    if (unreadable.size() > kListed)
        cells.push_back(fmt::format("{} more", unreadable.size() - kListed));
    return fmt::format("In {}, these are not numbers and count as missing: {}.",
                       inQuotes(source.column.name), joined(cells));
}

}  // namespace

std::vector<Column> readNumberColumns(std::vector<ColumnSource> sources,
                                      std::span<const Grid::Row> rows, char separator,
                                      DecimalMark mark, std::vector<std::string>& notes) {
    const auto isText = [](const Scan& s) { return s.unreadableRows.size() > 2 * s.numbers; };
    std::vector<Scan> scans;
    Evidence ofFile;
    for (ColumnSource& source : sources) {
        const Scan& scanned = scans.emplace_back(scan(source, rows));
        if (isText(scanned)) continue;
        ofFile.point |= scanned.evidence.point;
        ofFile.comma |= scanned.evidence.comma;
    }

    std::vector<Column> columns;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (isText(scans[i])) {
            notes.push_back(fmt::format("The column {} holds text, and is left out.",
                                        inQuotes(sources[i].column.name)));
            continue;
        }
        Evidence evidence = scans[i].evidence.any() ? scans[i].evidence : ofFile;
        if (mark != DecimalMark::Detect)
            evidence = {mark == DecimalMark::Point, mark == DecimalMark::Comma};
        settle(sources[i], rows, scans[i], evidence, separator);
        if (!scans[i].unreadableRows.empty()) {
            notes.push_back(unreadableNote(sources[i], rows, scans[i].unreadableRows));
        }
        columns.push_back(std::move(sources[i].column));
    }
    return columns;
}

}  // namespace digestwin
