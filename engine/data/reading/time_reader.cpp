#include "data/reading/time_reader.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "data/question.h"
#include "data/reading/headings.h"
#include "data/reading/numbers.h"

namespace digestwin {
namespace {

constexpr std::array kOrders{DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst};

std::optional<int> inOrder(const DateReadings& readings, DateOrder order) {
    if (order == DateOrder::DayFirst) return readings.dayFirst;
    return order == DateOrder::MonthFirst ? readings.monthFirst : readings.yearFirst;
}

std::optional<double> numberIn(std::string_view cell) {
    const NumberReadings readings = readNumber(cell);
    const auto value = readings.withPoint ? readings.withPoint : readings.withComma;
    return value && std::abs(*value) < 1e8 ? value : std::nullopt;
}

std::optional<int> wholeIn(std::string_view cell) {
    const auto value = numberIn(cell);
    return value && *value == std::floor(*value) ? std::optional(static_cast<int>(*value))
                                                 : std::nullopt;
}

/// 20240312, seconds since 1970, or a spreadsheet's days from 30 December 1899.
std::optional<double> numericDate(std::string_view cell) {
    constexpr int kSerialOfEpoch = 25569;
    const NumberReadings readings = readNumber(cell);
    const double value = readings.withPoint.value_or(readings.withComma.value_or(0));
    if (value > 20'000 && value < 80'000) return value - kSerialOfEpoch;
    if (value > 6e8 && value < 4e9) return value / 86400;
    if (value < 19'000'000 || value > 22'000'000) return std::nullopt;
    const int digits = static_cast<int>(value);
    return dayOfDate(digits / 10'000, digits / 100 % 100, digits % 100);
}

/// Whether most of the filled cells pass `test`.
template <class Test>
bool mostly(std::span<const Row> rows, std::size_t column, const Test& test) {
    constexpr std::size_t kSample = 30;
    int balance = 0;
    for (const Row& row : rows.first(std::min(rows.size(), kSample))) {
        if (!row[column].empty()) balance += test(row[column]) ? 2 : -1;
    }
    return balance > 0;
}

bool isDate(std::string_view cell) {
    return !readNumber(cell).any() && readDate(cell).any();
}

/// As a share of the day.
std::optional<double> hourIn(std::string_view cell) {
    const auto hour = wholeIn(cell);
    // Hours from 1 to 24 all belong to their date.
    return hour && *hour >= 0 && *hour <= 24 ? std::optional(std::min(*hour / 24.0, 0.9999))
                                             : std::nullopt;
}

bool isClock(std::string_view cell) {
    const DateAndClock parts = splitClock(cell);
    return parts.date.empty() && parts.dayFraction;
}

}  // namespace

TimeReader::TimeReader(std::span<const RawColumn> columns, std::span<const Row> sample,
                       const std::optional<std::vector<std::string>>& allowed) {
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (!allowed || std::ranges::count(*allowed, columns[i].name) > 0) candidates.push_back(i);
    }
    findDates(columns, sample, candidates);
    if (form_ != Form::None) {
        const auto clock = std::ranges::find_if(candidates, [&](std::size_t i) {
            return mostly(sample, i, isClock) ||
                   (timeWordOf(columns[i].name) == TimeWord::Hour && mostly(sample, i, hourIn));
        });
        if (clock != candidates.end()) columns_.push_back(clock_.emplace(*clock));
        return;
    }
    for (const std::size_t i : candidates) {
        const TimeWord word = timeWordOf(columns[i].name);
        const bool counts =
            allowed || word == TimeWord::Day || word == TimeWord::Time || word == TimeWord::Date;
        if (!counts || !mostly(sample, i, numberIn)) continue;
        const std::string usual = word == TimeWord::Hour ? "h" : "d";
        const auto unit = parseUnit(columns[i].unit.empty() ? usual : columns[i].unit);
        if (!unit || unit->dimension != Dimension::Time) continue;
        form_ = Form::Count;
        daysPerCount_ = unit->scale;
        columns_ = {i};
        return;
    }
    if (allowed && !allowed->empty())
        throw InputError("No time can be read from {}.", inQuotes(joined(*allowed)));
}

void TimeReader::findDates(std::span<const RawColumn> columns, std::span<const Row> sample,
                           std::span<const std::size_t> candidates) {
    const auto headed = [&](TimeWord word) -> std::optional<std::size_t> {
        const auto found = std::ranges::find(
            candidates, word, [&](std::size_t i) { return timeWordOf(columns[i].name); });
        return found == candidates.end() ? std::nullopt : std::optional(*found);
    };
    const auto date = headed(TimeWord::Date);
    const auto year = headed(TimeWord::Year);
    const auto month = headed(TimeWord::Month);
    const auto day = headed(TimeWord::Day);
    const auto dated =
        std::ranges::find_if(candidates, [&](std::size_t i) { return mostly(sample, i, isDate); });
    if (dated != candidates.end()) {
        form_ = Form::Dates;
        columns_ = {date && mostly(sample, *date, isDate) ? *date : *dated};
    } else if (year && month && day) {
        form_ = Form::DateParts;
        columns_ = {*year, *month, *day};
    } else if (date && mostly(sample, *date, numericDate)) {
        form_ = Form::Serials;
        columns_ = {*date};
    }
}

std::optional<Calendar> TimeReader::calendar() const {
    if (form_ == Form::None) return std::nullopt;
    return form_ == Form::Count ? Calendar::DayNumbers : Calendar::Dates;
}

std::optional<double> TimeReader::dayOf(const Row& row) {
    if (form_ == Form::None) return static_cast<double>(times_.size() + 1);
    const std::string_view first = row[columns_.front()];
    if (form_ == Form::Serials) return numericDate(first);
    if (form_ == Form::Count) {
        const auto count = numberIn(first);
        // 24 hours must be day 1, and not a rounding error short of it.
        return count ? std::optional(std::round(*count * daysPerCount_ * 1e7) / 1e7) : std::nullopt;
    }
    if (form_ == Form::DateParts) {
        const auto year = wholeIn(first);
        const auto month =
            wholeIn(row[columns_[1]]) ? wholeIn(row[columns_[1]]) : monthNamed(row[columns_[1]]);
        const auto day = wholeIn(row[columns_[2]]);
        return year && month && day ? dayOfDate(fullYear(*year), *month, *day) : std::nullopt;
    }
    const auto [date, dayFraction] = splitClock(first);
    if (date != lastDate_) {
        lastDate_ = date;
        lastReadings_ = readDate(date);
    }
    if (!lastReadings_.any()) return std::nullopt;
    const bool certain = lastReadings_.certain();
    if (!certain) doubts_.push_back({times_.size(), lastReadings_});
    return (certain ? lastReadings_.dayFirst.value_or(0) : 0) + dayFraction.value_or(0);
}

bool TimeReader::add(const Row& row) {
    const auto day = dayOf(row);
    if (!day) return false;
    auto clock = clock_ ? splitClock(row[*clock_]).dayFraction : std::nullopt;
    if (clock_ && !clock) clock = hourIn(row[*clock_]);
    times_.push_back(clock ? std::floor(*day) + *clock : *day);
    return true;
}

DateOrder TimeReader::orderOfDoubts(const std::vector<int>& lines) const {
    const auto unread = [&](DateOrder order) {
        return std::ranges::count_if(
            doubts_, [&](const Doubt& doubt) { return !inOrder(doubt.readings, order); });
    };
    const auto span = [&](DateOrder order) {
        const auto dayOfDoubt = [&](const Doubt& doubt) {
            return inOrder(doubt.readings, order).value_or(0);
        };
        const auto [first, last] = std::ranges::minmax(doubts_, {}, dayOfDoubt);
        return dayOfDoubt(last) - dayOfDoubt(first);
    };
    std::vector fitting(kOrders.begin(), kOrders.end());
    const auto fewest = unread(std::ranges::min(fitting, {}, unread));
    std::erase_if(fitting, [&](DateOrder order) { return unread(order) > fewest; });
    // Those who write dates with points put the day first, unless the dates themselves say not.
    if (fitting.front() == DateOrder::DayFirst && doubts_.front().readings.dotted)
        return DateOrder::DayFirst;
    // 12/03/24 could have its year first, but not if that scatters the rows over more years.
    if (fitting.size() > 1 && span(DateOrder::YearFirst) > span(fitting.front()))
        std::erase(fitting, DateOrder::YearFirst);

    for (const auto& [row, readings] : doubts_) {
        const auto one = inOrder(readings, fitting.front());
        for (const DateOrder order : fitting) {
            const auto other = inOrder(readings, order);
            if (!one || !other || one == other) continue;
            throw Question(Question::Topic::DateOrder,
                           fmt::format("The date on line {} could be {} or {}, and no other row "
                                       "settles it. Give the date order, or "
                                       "write the dates as these are.",
                                       lines[row], formatDay(*one, Calendar::Dates),
                                       formatDay(*other, Calendar::Dates)));
        }
    }
    return fitting.front();
}

DateOrder TimeReader::settle(DateOrder given, const std::vector<int>& lines) const {
    return given == DateOrder::Detect && !doubts_.empty() ? orderOfDoubts(lines) : given;
}

std::vector<double> TimeReader::finish(DateOrder order, const std::vector<int>& lines) {
    for (const auto& [row, readings] : doubts_) {
        const auto day = inOrder(readings, order);
        if (!day)
            throw InputError(
                "The date on line {} does not fit the order of the others, or the order given.",
                lines[row]);
        times_[row] += *day;
    }
    return std::move(times_);
}

}  // namespace digestwin
