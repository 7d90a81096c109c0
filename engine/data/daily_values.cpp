#include "data/daily_values.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "data/question.h"
#include "data/readings.h"
#include "data/row_groups.h"

namespace digestwin {
namespace {

/// Builds the columns, each on the days that it has, and then puts them on the same days.
class DailyBuilder {
public:
    DailyBuilder(const RawTable& raw, const Mapping& mapping, std::vector<QualityFlag>& flags)
        : raw_(raw),
          mapping_(mapping),
          flags_(flags),
          groups_(raw, mapping),
          log_{.table = {.calendar = raw.calendar.value_or(Calendar::DayNumbers),
                         .synthetic = mapping.synthetic},
               .timed = raw.calendar.has_value(),
               .notes = raw.notes} {}

    void add(const RawColumn& column, const ColumnMapping& mapped) {
        if (column.time || mapped.role == Role::Reactor) return;
        if (column.text) {
            log_.notes.push_back(
                fmt::format("The column {} holds text, and is left out.", inQuotes(column.name)));
            return;
        }
        if (mapped.role != Role::Other && !mapped.unit.empty() && !parseUnit(mapped.unit)) {
            log_.notes.push_back(
                fmt::format("The unit {} of {} is unknown or in doubt, and is not converted.",
                            inQuotes(mapped.unit), inQuotes(column.name)));
        }
        const std::vector<double>& values = valuesOf(column, mapped.role, storage_, log_.notes);
        // What describes a feed belongs where that feed does.
        const ColumnMapping* feed = mapping_.find(mapped.owner);
        const std::string& owner = feed != nullptr ? feed->owner : mapped.owner;
        if (owner != ColumnMapping::kEachReactor || groups_.reactors.empty()) {
            addSeries(values, mapped, groups_.all, column.name,
                      owner == ColumnMapping::kEachReactor ? "" : owner);
            return;
        }
        for (const auto& [reactor, rows] : groups_.reactors) {
            addSeries(values, mapped, rows, fmt::format("{} [{}]", column.name, reactor), reactor);
        }
    }

    PlantLog finish() {
        std::vector<int>& days = log_.table.days;
        for (const std::uint32_t row : groups_.all) {
            const auto day = static_cast<int>(std::floor(raw_.times[row]));
            if (days.empty() || days.back() != day) days.push_back(day);
        }
        // Meters and events can give a value to a day without a row.
        std::ranges::copy(filledDays_, std::back_inserter(days));
        if (!filledDays_.empty()) std::ranges::sort(days);
        days.erase(std::ranges::unique(days).begin(), days.end());
        if (days.size() * series_.size() > RawTable::kMostCells) {
            throw InputError("The daily table would have over {} cells, which is the limit.",
                             RawTable::kMostCells);
        }

        for (std::size_t i = 0; i < series_.size(); ++i) {
            std::vector<double>& values = log_.table.columns[i].values;
            values.assign(days.size(), kMissing);
            std::size_t row = 0;
            for (const auto [day, value] : std::exchange(series_[i], {})) {
                while (days[row] < day) ++row;
                values[row] = value;
            }
        }
        if (groups_.totals > 0)
            log_.notes.push_back(
                fmt::format("{} rows that total the reactors are left out.", groups_.totals));
        if (averaged_)
            log_.notes.emplace_back("Several readings a day of a rate or a level are averaged.");
        return std::move(log_);
    }

private:
    void addSeries(const std::vector<double>& values, const ColumnMapping& mapped,
                   const RowList& rows, const std::string& name, const std::string& reactor) {
        ReadingList list{mapped, name, log_.table.calendar, std::move(spare_)};
        list.readings.clear();
        list.readings.reserve(rows.size());
        for (const std::uint32_t row : rows) {
            if (!std::isnan(values[row]))
                list.readings.push_back({raw_.times[row], values[row], raw_.lines[row]});
        }

        // Two events can share a time, but the plant's event on each reactor's row is only one.
        const bool copiedToRows = !groups_.reactors.empty() && &rows == &groups_.all;
        if (copiedToRows) list.mergeDuplicates(mapping_.duplicates);
        const Readings kind = log_.timed ? list.kind(mapping_.duplicates) : Readings::Rate;
        const std::size_t rowCount = list.readings.size();
        if (kind != Readings::PerEvent) list.mergeDuplicates(mapping_.duplicates);
        if (list.readings.size() < rowCount) {
            log_.notes.push_back(fmt::format("In {}, rows that repeat a time are merged: {}.",
                                             inQuotes(name), rowCount - list.readings.size()));
        }
        // A column that no study needs raises no question.
        const bool unneeded = mapped.role == Role::Other && mapping_.emptyDays == EmptyDays::Ask;

        std::string unit = mapped.unit;
        if (kind == Readings::Rate) {
            series_.push_back(dailyMeans(list, flags_));
            averaged_ |= series_.back().size() < list.readings.size();
        } else {
            const bool meter = kind == Readings::RunningTotal;
            series_.push_back(
                meter
                    ? dailyAdvances(list, flags_)
                    : dailySums(list, unneeded ? EmptyDays::Missing : mapping_.emptyDays, flags_));
            for (const DayValue& filled : series_.back()) filledDays_.push_back(filled.day);
            if (const auto parsed = parseUnit(unit); parsed && !parsed->rate) unit += "/d";
            log_.notes.push_back(
                fmt::format("A day's {} is {}.", inQuotes(name),
                            meter ? "the advance of its meter" : "the sum of its rows"));
        }
        log_.table.columns.push_back({name, unit});
        log_.meanings.push_back({mapped.role, reactor, mapped.name});
        spare_ = std::move(list.readings);
    }

    const RawTable& raw_;
    const Mapping& mapping_;
    std::vector<QualityFlag>& flags_;
    RowGroups groups_;
    PlantLog log_;
    std::vector<std::vector<DayValue>> series_;
    std::vector<int> filledDays_;
    bool averaged_ = false;
    std::vector<double> storage_;
    std::vector<ReadingList::Reading> spare_;  ///< Kept for its memory.
};

}  // namespace

PlantLog dailyValues(const RawTable& raw, const Mapping& mapping, std::vector<QualityFlag>& flags) {
    DailyBuilder builder(raw, mapping, flags);
    for (std::size_t i = 0; i < raw.columns.size(); ++i)
        builder.add(raw.columns[i], mapping.columns[i]);
    return builder.finish();
}

}  // namespace digestwin
