#include "studies/codigestion/batch_bottles.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <QRegularExpression>

#include "core/named.h"
#include "core/qt_text.h"
#include "core/units.h"
#include "data/question.h"

namespace digestwin {
namespace {

using Patterns = std::initializer_list<const char*>;

bool headed(const RawColumn& column, const char* pattern) {
    return toQString(column.name)
        .contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

/// The one column that fits the first of the patterns which any fits, or null. It has text, or else
/// numbers.
const RawColumn* columnOf(std::span<const RawColumn> columns, const char* what, bool text,
                          Patterns patterns, const char* unless = "^$") {
    for (const char* pattern : patterns) {
        const RawColumn* found = nullptr;
        for (const RawColumn& column : columns) {
            if (column.text != text || !headed(column, pattern) || headed(column, unless)) continue;
            if (found != nullptr)
                throw InputError("Both {} and {} may be the {}. Rename or remove one.",
                                 inQuotes(found->name), inQuotes(column.name), what);
            found = &column;
        }
        if (found != nullptr) return found;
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

std::vector<double> daysOf(const Source& source, const ReadOptions& read, const RawColumn& time,
                           std::vector<std::string>& notes) {
    constexpr double kLatestStart = 1000;  // Beyond it, a number is a spreadsheet's date.
    std::vector<double> days = time.text ? readRawTable(source, read).times : time.values;
    if (days.size() != time.values.size()) throw InputError("Its first column must give the time.");
    const bool dated = time.text || days.front() > kLatestStart;
    const double start = dated ? days.front() : 0;
    if (dated) notes.emplace_back("The first row's date is taken as the start of the test.");
    const double bare =
        headed(time, R"((^|[^a-z])(h|hrs?|hours?|stunden)($|[^a-z]))") ? 1.0 / 24 : 1;
    const double factor = time.unit.empty() ? bare : factorOf(time, Dimension::Time, 1);
    for (double& day : days) day = (day - start) * (dated ? 1 : factor);
    const auto disordered = [](double before, double after) { return !(after > before); };
    if (!(days.front() >= 0) || std::ranges::adjacent_find(days, disordered) != days.end())
        throw InputError("{} must give the time on every row, from zero on, and rising.",
                         inQuotes(time.name));
    return days;
}

/// Cumulative gas cannot fall, so from where it does, a bottle has leaked or its counter has
/// failed.
void dropAfterFailure(Bottle& bottle, const std::string& id, std::span<const double> days,
                      std::vector<std::string>& notes) {
    double whole = 0;
    for (const double volume : bottle.methaneMl) whole = std::max(whole, volume);
    double most = 0;
    for (std::size_t time = 0; time < days.size(); ++time) {
        if (bottle.methaneMl[time] < most - 0.2 * whole) {
            notes.push_back(
                fmt::format("The methane of bottle {} falls on day {}, so its readings from then "
                            "on are left out. They must be cumulative.",
                            inQuotes(id), formatNumber(days[time])));
            std::ranges::fill(std::span(bottle.methaneMl).subspan(time), kMissing);
            return;
        }
        most = std::max(most, bottle.methaneMl[time]);
    }
}

/// By its heading as a whole, without any unit, or by the number that it starts with.
const RawColumn& volumesOf(const RawTable& volumes, const std::string& id) {
    std::vector<std::string> headings;
    for (const RawColumn& column : std::span(volumes.columns).subspan(1)) {
        const std::string bare(trimmed(column.name.substr(0, column.name.find_first_of("(["))));
        if (bare == id || column.name == id ||
            (parseNumber(id) && parseNumber(bare.substr(0, bare.find(' '))) == parseNumber(id)))
            return column;
        headings.push_back(column.name);
    }
    throw InputError("The bottle {} has no column of methane. {}", inQuotes(id),
                     suggestion(id, headings));
}

/// Those of the inoculum, which may be null, of the VS and of the substrate.
std::array<const RawColumn*, 3> bottleColumnsOf(const RawTable& table,
                                                std::vector<std::string>& notes) {
    const auto rest = std::span(table.columns).subspan(1);
    const RawColumn* inoculum =
        columnOf(rest, "inoculum", false, {"^(?!.*vs).*inoc", "inoc"}, "%|ratio");
    const RawColumn* vs = columnOf(
        rest, "substrate's VS", false,
        {"(sub|sample).*(vs|volatile)|vs.*(sub|sample|added)", "vs|volatile"}, "inoc|%|total");
    const RawColumn* substrate =
        columnOf(rest, "substrate", true, {"substrat|descr|feedstock", "sample|name", "."});
    if (vs == nullptr || substrate == nullptr) {
        throw InputError(
            "It needs the bottle in its first column, a column that names the substrate, and "
            "one with 'VS' in its heading for the grams of substrate VS.");
    }
    if (inoculum == nullptr)
        notes.emplace_back(
            "No column gives the inoculum, so every bottle is taken to have the same.");
    notes.push_back(fmt::format("The substrate is {}, and its VS {}.", inQuotes(substrate->name),
                                inQuotes(vs->name)));
    return {inoculum, vs, substrate};
}

/// Takes the spelling of an earlier bottle of its substrate.
void joinItsKind(Bottle& bottle, const std::vector<Bottle>& earlier, std::size_t line) {
    for (const Bottle& other : earlier) {
        if (folded(other.substrate) != folded(bottle.substrate)) continue;
        bottle.substrate = other.substrate;
        if ((other.vsG == 0) != (bottle.vsG == 0))
            throw InputError(
                "Some bottles of {} have a VS of 0, as blanks do, and some not. See line {}.",
                inQuotes(other.substrate), line);
    }
}

}  // namespace

Bottles readBottles(const BottleOptions& options, std::vector<std::string>& notes) {
    ReadOptions timeless = options.read;
    timeless.timeColumns.emplace();
    Bottles all;
    const RawTable volumes = inContext(inQuotes(options.volumes->path()), [&] {
        RawTable table = readRawTable(*options.volumes, timeless);
        const auto time = std::ranges::find_if(table.columns, [](const RawColumn& column) {
            return headed(column, "time|day|hour|date|zeit|tag");
        });
        if (time != table.columns.end()) table.columns.erase(table.columns.begin(), time);
        all.days = daysOf(*options.volumes, options.read, table.columns.front(), notes);
        return table;
    });
    inContext(inQuotes(options.bottles->path()), [&] {
        const RawTable table = readRawTable(*options.bottles, timeless);
        const auto [inoculum, vs, substrate] = bottleColumnsOf(table, notes);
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
            dropAfterFailure(bottle, id, all.days, notes);
            joinItsKind(bottle, all.bottles, table.lines[row]);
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
