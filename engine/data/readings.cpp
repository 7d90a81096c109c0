#include "data/readings.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "data/question.h"

namespace digestwin {
namespace {

using Reading = ReadingList::Reading;

int dayOf(const Reading& reading) {
    const auto truncated = static_cast<int>(reading.time);
    return truncated > reading.time ? truncated - 1 : truncated;
}

/// Calls visit(day, its readings) for each day that has any.
template <class Visit>
void forEachDay(std::span<const Reading> readings, const Visit& visit) {
    while (!readings.empty()) {
        const int day = dayOf(readings.front());
        const double midnight = day + 1;
        const auto end =
            std::ranges::find_if(readings, [&](const Reading& r) { return r.time >= midnight; });
        visit(day, std::span(readings.begin(), end));
        readings = std::span(end, readings.end());
    }
}

double sumOf(std::span<const Reading> readings) {
    double sum = 0;
    for (const Reading& reading : readings) sum += reading.value;
    return sum;
}

bool mentions(const std::string& heading, std::initializer_list<std::string_view> words) {
    const std::string text = folded(heading);
    return std::ranges::any_of(
        words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

/// Values that only climb, but for a rare drop to near zero. It takes few of them if the heading
/// speaks of a meter, or there are several a day.
bool looksLikeMeter(const ReadingList& list, bool subDaily) {
    std::size_t rises = 0;
    std::size_t dips = 0;
    std::size_t restarts = 0;
    for (std::size_t i = 1; i < list.readings.size(); ++i) {
        const double before = list.readings[i - 1].value;
        const double now = list.readings[i].value;
        rises += now > before ? 1 : 0;
        restarts += now < before / 2 ? 1 : 0;
        dips += now < before && now >= before / 2 ? 1 : 0;
    }
    const bool hinted = subDaily || mentions(list.column.name, {"meter", "counter", "cumul",
                                                                "totali", "zahler", "reading"});
    return rises >= (hinted ? 2U : 7U) && dips <= rises / 50 && restarts <= 1 + rises / 10;
}

[[noreturn]] void askAboutMeter(const ReadingList& list) {
    const auto& readings = list.readings;
    const bool restarts =
        std::ranges::adjacent_find(readings, [](const Reading& a, const Reading& b) {
            return b.value < a.value / 2;
        }) != readings.end();
    const double top = std::pow(
        10.0, std::ceil(std::log10(std::ranges::max(readings, {}, &Reading::value).value + 1)));
    throw Question(Question::Topic::Readings,
                   fmt::format("{} looks like a running meter{}. Say whether its readings are a "
                               "running total, a rate or an amount per event.",
                               inQuotes(list.column.name),
                               restarts ? " that rolls over at " + formatNumber(top) : ""));
}

}  // namespace

bool ReadingList::subDaily() const {
    std::size_t days = 0;
    std::size_t busyDays = 0;
    forEachDay(readings, [&](int, std::span<const Reading> day) {
        ++days;
        busyDays += day.front().time != day.back().time ? 1 : 0;
    });
    return 2 * busyDays > days;
}

Readings ReadingList::kind() const {
    if (column.readings != Readings::Detect) return column.readings;
    const auto unit = parseUnit(column.unit);
    const bool amount =
        unit ? !unit->rate &&
                   (unit->dimension == Dimension::Volume || unit->dimension == Dimension::Mass)
             : column.unit.empty() && mentions(column.name, {"volum", "amount", "menge"});
    if ((!isGas(column.role) && !isFeed(column.role)) || (unit && !amount)) return Readings::Rate;
    const bool several = subDaily();
    if (looksLikeMeter(*this, several)) askAboutMeter(*this);
    if (!several) return Readings::Rate;
    if (amount) return Readings::PerEvent;
    throw Question(Question::Topic::Readings,
                   fmt::format("{} has several readings a day, and no unit that tells whether to "
                               "average or add them. Say whether they are a "
                               "rate, an amount per event or a running total.",
                               inQuotes(column.name)));
}

void ReadingList::mergeDuplicates(Duplicates rule) {
    auto kept = std::ranges::adjacent_find(readings, {}, &Reading::time);
    if (kept == readings.end()) return;
    // In a sub-daily log a time repeats when the clocks go back, and both readings are true.
    if (rule == Duplicates::Ask && subDaily()) rule = Duplicates::Mean;
    for (auto first = kept; first != readings.end(); ++kept) {
        const auto end = std::find_if(first, readings.end(),
                                      [&](const Reading& r) { return r.time != first->time; });
        const auto other =
            std::find_if(first, end, [&](const Reading& r) { return r.value != first->value; });
        if (other != end && rule == Duplicates::Ask) {
            throw Question(
                Question::Topic::Duplicates,
                fmt::format("Lines {} and {} are both for {}{}, and give {} as {} and {}. Choose "
                            "the first, the last or their mean.",
                            first->line, other->line, calendar == Calendar::Dates ? "" : "day ",
                            formatDay(dayOf(*first), calendar), inQuotes(name), first->value,
                            other->value));
        }
        Reading merged = rule == Duplicates::Last ? *std::prev(end) : *first;
        if (rule == Duplicates::Mean)
            merged.value = sumOf({first, end}) / static_cast<double>(end - first);
        *kept = merged;
        first = end;
    }
    readings.erase(kept, readings.end());
}

std::vector<DayValue> dailyMeans(const ReadingList& list, std::vector<QualityFlag>& flags) {
    std::vector<DayValue> days;
    std::vector<std::size_t> counts;
    forEachDay(list.readings, [&](int day, std::span<const Reading> readings) {
        days.push_back({day, sumOf(readings) / static_cast<double>(readings.size())});
        counts.push_back(readings.size());
    });
    if (!isGas(list.column.role) || days.empty()) return days;
    std::vector<std::size_t> sorted = counts;
    std::ranges::nth_element(sorted, sorted.begin() + std::ssize(sorted) / 2);
    for (std::size_t i = 0; i < days.size(); ++i) {
        if (2 * counts[i] >= sorted[sorted.size() / 2]) continue;
        flags.push_back({list.name, "Partial day: under half of the usual readings", days[i].day,
                         days[i].day, days[i].value});
    }
    return days;
}

std::vector<DayValue> dailyAdvances(const ReadingList& list, std::vector<QualityFlag>& flags) {
    constexpr double kLongestGapDays = 1.5;
    std::vector<DayValue> days;
    double sinceMidnight =
        !list.readings.empty() && list.readings.front().time == dayOf(list.readings.front())
            ? 0
            : kMissing;
    for (std::size_t i = 1; i < list.readings.size(); ++i) {
        const Reading& before = list.readings[i - 1];
        const Reading& now = list.readings[i];
        double advance = now.value - before.value;
        if (const auto top = list.column.rollover; top && advance < -*top / 2) advance += *top;
        if (advance < 0)
            flags.push_back({list.name, "The meter runs backwards, so there is no value",
                             dayOf(before), dayOf(now), advance});
        if (advance < 0 || now.time - before.time > kLongestGapDays) {
            sinceMidnight = now.time == dayOf(now) ? 0 : kMissing;
            continue;
        }
        const double perDay = advance / (now.time - before.time);
        double from = before.time;
        for (int day = dayOf(before); day < dayOf(now); from = ++day) {
            const double total = std::exchange(sinceMidnight, 0) + perDay * (day + 1 - from);
            if (!std::isnan(total)) days.push_back({day, total});
        }
        sinceMidnight += perDay * (now.time - from);
    }
    return days;
}

std::vector<DayValue> dailySums(const ReadingList& list, EmptyDays emptyDays,
                                std::vector<QualityFlag>& flags) {
    std::vector<DayValue> days;
    if (list.readings.empty()) return days;
    requireDailySpan(dayOf(list.readings.front()), dayOf(list.readings.back()), list.calendar);
    forEachDay(list.readings, [&](int day, std::span<const Reading> readings) {
        while (!days.empty() && days.back().day + 1 < day && emptyDays != EmptyDays::Missing) {
            if (emptyDays == EmptyDays::Ask) {
                throw Question(Question::Topic::EmptyDays,
                               fmt::format("{} has no event on {}. Say whether a day without "
                                           "events is zero or missing.",
                                           inQuotes(list.name),
                                           formatDay(days.back().day + 1, list.calendar)));
            }
            days.push_back({days.back().day + 1, 0});
        }
        days.push_back({day, sumOf(readings)});
    });
    if (!list.subDaily()) return days;
    for (const DayValue& end : {days.front(), days.back()}) {
        flags.push_back(
            {list.name, "Partial day: the log begins or ends in it", end.day, end.day, end.value});
    }
    return days;
}

}  // namespace digestwin
