#include "studies/codigestion/batch_bottles.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/named.h"
#include "core/units.h"
#include "data/question.h"

namespace digestwin {
namespace {

/// The first column whose heading has one of these words, or null.
const RawColumn* columnWith(const RawTable& table, const std::vector<std::string>& words,
                            const RawColumn* taken = nullptr) {
    for (const std::string& word : words) {
        for (const RawColumn& column : table.columns) {
            if (&column != taken && folded(column.name).find(word) != std::string::npos)
                return &column;
        }
    }
    return nullptr;
}

std::string cellOf(const RawColumn& column, std::size_t row) {
    const auto text = std::ranges::find(column.texts, row, &RawColumn::Text::row);
    if (text != column.texts.end()) return column.labels[text->label];
    return std::isnan(column.values[row]) ? "" : fmt::to_string(column.values[row]);
}

/// What turns the column into the unit whose size in SI is `wanted`, which it is in if it states
/// none.
double factorOf(const RawColumn& column, Dimension dimension, double wanted) {
    if (column.unit.empty()) return 1;
    const auto unit = parseUnit(column.unit);
    if (!unit || unit->dimension != dimension || unit->rate)
        throw InputError("The unit {} of {} is not one that fits it.", inQuotes(column.unit),
                         inQuotes(column.name));
    return unit->scale / wanted;
}

std::vector<double> daysOf(const Source& source, const ReadOptions& read, const RawColumn& first) {
    std::vector<double> days = first.values;
    if (first.text) {
        days = readRawTable(source, read).times;
        if (days.size() != first.values.size())
            throw InputError("Its first column must give the time.");
        const double start = days.front();
        for (double& day : days) day -= start;
    } else {
        for (double& day : days) day *= factorOf(first, Dimension::Time, 1);
    }
    const auto disordered = [](double before, double after) { return !(after > before); };
    if (!(days.front() >= 0) || std::ranges::adjacent_find(days, disordered) != days.end())
        throw InputError(
            "Its first column must give the time on every row, from zero on, and rising.");
    return days;
}

/// By its heading as a whole or as a number, without any unit.
const RawColumn& volumesOf(const RawTable& volumes, const std::string& id) {
    std::vector<std::string> headings;
    for (const RawColumn& column : std::span(volumes.columns).subspan(1)) {
        const std::string bare(trimmed(column.name.substr(0, column.name.find_first_of("(["))));
        if (bare == id || column.name == id ||
            (parseNumber(id) && parseNumber(bare) == parseNumber(id)))
            return column;
        headings.push_back(column.name);
    }
    throw InputError("The bottle {} has no column of methane. {}", inQuotes(id),
                     suggestion(id, headings));
}

}  // namespace

Bottles readBottles(const BatchOptions& options, std::vector<std::string>& notes) {
    ReadOptions timeless = options.read;
    timeless.timeColumns.emplace();
    Bottles all;
    const RawTable volumes = inContext(inQuotes(options.volumes->path()), [&] {
        RawTable table = readRawTable(*options.volumes, timeless);
        all.days = daysOf(*options.volumes, options.read, table.columns.front());
        return table;
    });
    inContext(inQuotes(options.bottles->path()), [&] {
        const RawTable table = readRawTable(*options.bottles, timeless);
        const RawColumn* inoculum = columnWith(table, {"inoc"});
        const RawColumn* vs =
            columnWith(table, {"subvs", "substratevs", "vs", "volatile"}, inoculum);
        const auto rest = std::span(table.columns).subspan(1);
        const auto substrate = std::ranges::find_if(rest, &RawColumn::text);
        if (vs == nullptr || substrate == rest.end()) {
            throw InputError(
                "It needs the bottle in its first column, a column that names the substrate, and "
                "one with 'VS' in its heading for the grams of substrate VS.");
        }
        if (inoculum == nullptr)
            notes.emplace_back(
                "No column gives the inoculum, so every bottle is taken to have the same.");
        std::set<const RawColumn*> used;
        for (std::size_t row = 0; row < table.lines.size(); ++row) {
            const std::string id = cellOf(table.columns.front(), row);
            const RawColumn& own = volumesOf(volumes, id);
            Bottle bottle{cellOf(*substrate, row), inoculum == nullptr ? 1 : inoculum->values[row],
                          vs->values[row] * factorOf(*vs, Dimension::Mass, 1e-6), own.values};
            // A blank's cell is often left empty.
            if (std::isnan(bottle.vsG) &&
                folded(bottle.substrate).find("blank") != std::string::npos)
                bottle.vsG = 0;
            const bool sound = bottle.inoculum > 0 && bottle.vsG >= 0 && !bottle.substrate.empty();
            if (!sound || !used.insert(&own).second) {
                throw InputError(
                    "The bottle on line {} needs a name of its own, a substrate, an inoculum above "
                    "0, and its VS, which is 0 for a blank.",
                    table.lines[row]);
            }
            for (double& volume : bottle.methaneMl)
                volume *= factorOf(own, Dimension::Volume, 1e-6);
            all.bottles.push_back(std::move(bottle));
        }
        if (used.size() + 1 < volumes.columns.size())
            notes.push_back(
                fmt::format("{} columns of methane belong to no bottle, and are left out.",
                            volumes.columns.size() - 1 - used.size()));
    });
    // It was read without a time on purpose.
    std::ranges::copy_if(volumes.notes, std::back_inserter(notes), [](const std::string& note) {
        return !note.starts_with("No column gives the time");
    });
    return all;
}

}  // namespace digestwin
