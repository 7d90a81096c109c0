#include "studies/scenario_io.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <QDate>
#include <QFileInfo>

#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "process/run.h"
#include "process/scenario_file.h"
#include "studies/input_file.h"

namespace digestwin {
namespace {

std::string headingOf(const Parameter& parameter) {
    return Quantity{.key = parameter.key, .unit = parameter.unit}.columnName();
}

/// "Q_in_m3_d", "Q_in (m³/d)" and a bare "Q_in" all give the flow; "Q_in (L/d)" is refused.
const Column* columnFor(const Table& table, const Parameter& parameter,
                        const std::vector<std::string>& aliases) {
    const std::string heading = folded(headingOf(parameter));
    const std::string key = folded(parameter.key);
    const Column* otherUnit = nullptr;
    for (const Column& column : table.columns) {
        const std::string name = folded(column.name);
        if (name == heading || name + folded(column.unit) == heading) return &column;
        if (name == key && column.unit.empty()) return &column;
        if (name.starts_with(key)) otherUnit = &column;
    }
    for (const std::string& alias : aliases) {
        for (const Column& column : table.columns) {
            const std::string name = folded(column.name);
            if (name == folded(alias) ? column.unit.empty() || column.name == alias
                                      : name == folded(alias + parameter.unit))
                return &column;
        }
    }
    if (otherUnit == nullptr) return nullptr;
    throw InputError("The column {} must be in {}. Convert it, and head it {}.",
                     inQuotes(otherUnit->name), parameter.unit, inQuotes(headingOf(parameter)));
}

/// The one column that is headed as a tank's temperature, in °C.
std::optional<Column> temperatureIn(const InputFile& file) {
    std::optional<Column> found;
    for (std::size_t i = 0; i < file.meanings.size(); ++i) {
        const std::string& name = file.table.columns[i].name;
        const std::string bare = folded(name.substr(0, name.find_first_of("([")));
        if (bare != "t" && bare != "tk" && !bare.starts_with("ttank") &&
            file.meanings[i].role != Role::DigesterTemperature)
            continue;
        Column column = file.table.columns[i];
        if (const auto celsius = file.inSi(i, Dimension::Temperature)) {
            column.values.assign(std::begin(*celsius), std::end(*celsius));
        } else if (bare.ends_with('f') || (bare.ends_with('k') && !bare.ends_with("tank"))) {
            throw InputError("The unit of {} is not clear. End its heading in (°C), (°F) or (K).",
                             inQuotes(column.name));
        }
        if (found)
            throw InputError("Both {} and {} may be the tanks' temperature. Keep one.",
                             inQuotes(found->name), inQuotes(column.name));
        found = std::move(column);
    }
    return found;
}

/// On every day from `firstDay`. Throws InputError unless each is allowed.
std::vector<double> valuesOf(const Table& table, const Column& column, const Parameter& parameter,
                             int firstDay) {
    std::vector<double> values = table.daily(column);
    values.erase(values.begin(), values.begin() + (firstDay - table.days.front()));
    for (int row = 0; row < std::ssize(values); ++row) {
        try {
            if (std::isnan(values[row]))
                throw InputError("It has no value.{}",
                                 parameter.key == "T_tank" ? "" : " Write 0 for no feed.");
            parameter.check(values[row]);
        } catch (const InputError& error) {
            throw InputError("{} on day {}: {}", inQuotes(column.name),
                             formatDay(firstDay + row, table.calendar), error.what());
        }
    }
    return values;
}

RecordedFeed feedFrom(const InputFile& file, const Scenario& scenario) {
    file.requireTime();
    const Table& table = file.table;
    RecordedFeed feed{
        .path = file.source->path(), .sha256 = file.source->hash(), .notes = file.notes};
    const int firstDay = table.calendar == Calendar::Dates ? table.days.front() : 1;
    if (table.days.front() > firstDay || table.days.back() < firstDay) {
        throw InputError("It starts on day {}. Number the days from 1.", table.days.front());
    }
    if (table.days.front() < firstDay) {
        feed.notes.emplace_back("Rows before day 1 are not used: row t is the feed from t-1 to t.");
    }
    feed.table.days.resize(table.days.back() - firstDay + 1);
    std::iota(feed.table.days.begin(), feed.table.days.end(), 1);

    std::vector<std::string> headings;
    std::vector<std::string> absent;
    std::vector<std::string> unused;
    for (const Column& column : table.columns) unused.push_back(column.name);
    const auto take = [&](const Column& column, const Parameter& parameter) {
        std::erase(unused, column.name);
        feed.table.columns.push_back(
            {parameter.key, parameter.unit, valuesOf(table, column, parameter, firstDay)});
    };
    for (const FeedQuantity& quantity : scenario.model->feeds) {
        const Parameter& parameter = scenario.parameters.describe(quantity.key);
        headings.push_back(scenario.model->plainNames && !headings.empty() ? parameter.key
                                                                           : headingOf(parameter));
        if (const Column* column = columnFor(table, parameter, quantity.aliases)) {
            take(*column, parameter);
        } else if (!quantity.variationKey.empty() && (quantity.state || headings.size() == 1)) {
            absent.push_back(headings.back());
        }
    }
    if (const auto temperature = temperatureIn(file)) {
        // A file need not hold any feed.
        if (feed.table.columns.empty() &&
            std::ranges::none_of(file.meanings, isFeed, &Meaning::role))
            absent.clear();
        take(*temperature, scenario.parameters.describe("T_tank"));
        feed.notes.push_back(
            fmt::format("The tanks' temperature is {}.", inQuotes(temperature->name)));
    }
    // Drawing at random what the user believes to be in the file would be a silent mistake.
    if (!absent.empty()) {
        throw InputError("It has no column {}. The feed's headings are {}.", joined(absent, " or "),
                         joined(headings));
    }
    if (!unused.empty()) {
        feed.notes.push_back(
            fmt::format("The feed has no use for {}. Its headings are those of a saved run.",
                        inQuotes(joined(unused))));
    }
    return feed;
}

}  // namespace

void attachFeedFile(Scenario& scenario, const std::string& path, const ReadOptions& options) {
    Import import = beginImport(Source::ofFile(path), {.read = options});
    for (ColumnMapping& column : import.mapping.columns) column.readings = Readings::Rate;
    const InputFile file = finishImport(import);
    try {
        if (file.table.calendar == Calendar::DayNumbers &&
            std::ranges::any_of(import.raw->times,
                                [](double day) { return day != std::floor(day); }))
            throw InputError("It has rows within the day. Give it one row a day.");
        auto feed = std::make_shared<const RecordedFeed>(feedFrom(file, scenario));
        scenario.parameters.set("days", static_cast<double>(feed->table.days.size()));
        scenario.recordedFeed = std::move(feed);
        if (file.table.calendar == Calendar::Dates)
            scenario.parameters.set(
                "first_day",
                std::min(kDaysPerYear,
                         QDate(1970, 1, 1).addDays(file.table.days.front()).dayOfYear()));
    } catch (const InputError& error) {
        throw InputError("The feed file {}: {}", inQuotes(path), error.what());
    }
}

Scenario loadScenario(const std::string& path, const ReadOptions& options) {
    return scenarioFromToml(readTextFile(path), path,
                            [&](Scenario& scenario, const std::string& feedPath) {
                                attachFeedFile(scenario, feedPath, options);
                            });
}

void saveScenario(const Scenario& scenario, const std::string& path) {
    if (scenario.recordedFeed) requireDistinct(path, scenario.recordedFeed->path);
    writeFile(path, toToml(scenario, QFileInfo(toQString(path)).absolutePath().toStdString()));
}

}  // namespace digestwin
