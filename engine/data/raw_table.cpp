#include "data/raw_table.h"

#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "data/question.h"
#include "data/reading/scanner.h"
#include "data/reading/text_table.h"
#include "data/reading/workbook.h"

namespace digestwin {
namespace {

/// With their units.
std::vector<std::string> namesOf(const RawTable& table) {
    std::vector<std::string> names(table.columns.size());
    std::ranges::transform(table.columns, names.begin(), [](const RawColumn& column) {
        return column.name + "\n" + column.unit;
    });
    return names;
}

/// Adds the rows of a sheet with the same headings.
void append(RawTable& table, const RawTable& more) {
    const auto rows = static_cast<std::uint32_t>(table.times.size());
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        RawColumn& column = table.columns[i];
        const auto labels = static_cast<std::uint32_t>(column.labels.size());
        std::ranges::copy(more.columns[i].values, std::back_inserter(column.values));
        std::ranges::copy(more.columns[i].labels, std::back_inserter(column.labels));
        for (const auto [row, label] : more.columns[i].texts)
            column.texts.push_back({rows + row, labels + label});
        column.text = column.text && more.columns[i].text;
    }
    std::ranges::copy(more.times, std::back_inserter(table.times));
    std::ranges::copy(more.lines, std::back_inserter(table.lines));
    std::ranges::copy(more.notes, std::back_inserter(table.notes));
    if (table.times.size() > RawTable::kMostRows ||
        table.times.size() * table.columns.size() > RawTable::kMostCells) {
        throw InputError("The sheets have over {} rows or {} cells together, which are the limits.",
                         RawTable::kMostRows, RawTable::kMostCells);
    }
}

/// Sheets that follow one another in time are one log. Those that overlap are one reactor each.
RawTable joinSheets(std::vector<std::pair<std::string, RawTable>> sheets) {
    std::vector<std::string> names;
    std::vector<std::pair<double, double>> spans;
    RawColumn origin{{.name = RawTable::kSheetColumn}};
    for (const auto& [name, sheet] : sheets) {
        const auto [first, last] = std::ranges::minmax(sheet.times);
        spans.emplace_back(first, last);
        for (std::size_t row = 0; row < sheet.times.size(); ++row) {
            origin.texts.push_back({static_cast<std::uint32_t>(origin.texts.size()),
                                    static_cast<std::uint32_t>(names.size())});
        }
        names.push_back(name);
    }
    RawTable table = std::move(sheets.front().second);
    if (sheets.size() == 1) return table;
    for (const auto& [name, sheet] : std::span(sheets).subspan(1)) {
        if (namesOf(sheet) != namesOf(table) || sheet.calendar != table.calendar) {
            throw Question(
                Question::Topic::Sheet,
                fmt::format("The sheets {} hold different tables. Choose one.", joined(names)));
        }
        append(table, sheet);
    }

    std::ranges::sort(spans);
    const bool overlap = std::ranges::adjacent_find(spans, [](const auto& a, const auto& b) {
                             return b.first < a.second;
                         }) != spans.end();
    table.notes.push_back(fmt::format(
        overlap
            ? fmt::runtime("The sheets {} cover the same days, and are read as one reactor each.")
            : fmt::runtime("The sheets {} are read as one log."),
        joined(names)));
    if (!overlap) return table;
    origin.values.assign(table.times.size(), kMissing);
    origin.sample = joined(names);
    origin.labels = std::move(names);
    origin.text = true;
    table.columns.push_back(std::move(origin));
    return table;
}

RawTable readWorkbook(const Source& source, const ReadOptions& options, const Monitor& monitor) {
    Workbook workbook(*source.bytes(), monitor);
    const bool chosen = !options.sheets.empty();
    std::vector<std::pair<std::string, RawTable>> sheets;
    std::vector<std::string> skipped;
    for (const std::string& name : chosen ? options.sheets : workbook.sheets()) {
        const std::string text = workbook.textOf(name);
        if (!chosen && !holdsTable(text, '\t')) {
            skipped.push_back(name);
            continue;
        }
        const std::string context = "Sheet " + inQuotes(name);
        RawTable sheet =
            inContext(context, [&] { return readTextTable(text, '\t', options, monitor); });
        for (std::string& note : sheet.notes) note.insert(0, context + ": ");
        sheets.emplace_back(name, std::move(sheet));
    }
    // A sheet of settings or totals is no log, where another one has a time.
    if (!chosen && std::ranges::any_of(sheets, [](const auto& sheet) {
            return sheet.second.calendar.has_value();
        })) {
        std::erase_if(sheets, [&](const auto& sheet) {
            if (!sheet.second.calendar) skipped.push_back(sheet.first);
            return !sheet.second.calendar;
        });
    }
    if (sheets.empty()) throw InputError("No sheet has headings with rows of data below them.");
    RawTable table = joinSheets(std::move(sheets));
    if (!skipped.empty())
        table.notes.push_back(
            fmt::format("These sheets hold no log, and are left out: {}.", joined(skipped)));
    return table;
}

}  // namespace

RawTable readRawTable(const Source& source, const ReadOptions& options, const Monitor& monitor) {
    const std::string& bytes = *source.bytes();
    if (Workbook::recognises(bytes)) return readWorkbook(source, options, monitor);
    if (!options.sheets.empty())
        throw InputError("This is no xlsx workbook, so it has no sheets to choose from.");

    const std::string encoding = options.encoding.empty() ? encodingOf(bytes) : options.encoding;
    std::string storage;
    const std::string_view text = decodeText(bytes, encoding, storage);
    if (text.substr(0, 4096).find('\0') != std::string_view::npos) {
        throw InputError("This is not a text file or an xlsx workbook. Save it as one of those.");
    }
    return readTextTable(text, separatorOf(text), options, monitor);
}

std::vector<std::string> headingsOf(const Source& source) {
    const std::string& bytes = *source.bytes();
    if (!Workbook::recognises(bytes)) {
        constexpr std::size_t kStart = 1U << 20U;
        std::string storage;
        const std::string_view text =
            decodeText(std::string_view(bytes).substr(0, kStart), encodingOf(bytes), storage);
        return headingsIn(text, separatorOf(text));
    }
    Workbook workbook(bytes, {});
    for (const std::string& name : workbook.sheets()) {
        constexpr int kFirstRows = 300;
        const std::string text = workbook.textOf(name, kFirstRows);
        if (holdsTable(text, '\t')) return headingsIn(text, '\t');
    }
    return {};
}

std::vector<std::string> sheetsOf(const Source& source) {
    return Workbook::recognises(*source.bytes()) ? Workbook(*source.bytes(), {}).sheets()
                                                 : std::vector<std::string>();
}

}  // namespace digestwin
