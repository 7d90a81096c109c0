#include "data/readings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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
    return rises >= (hinted ? 2U : 7U) && dips <= rises / 10 &&
           restarts <= 1 + rises / (subDaily ? 2 : 10);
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

/// Of one day's readings. A gap counts for an hour, or twice the mean interval, at most.
double timeWeightedMean(std::span<const Reading> day) {
    const double longest = std::max(1.0 / 24, 2.0 / static_cast<double>(day.size()));
    double sum = 0;
    double time = 0;
    for (std::size_t i = 0; i < day.size(); ++i) {
        // The last reading's neighbour is the first, a day later.
        const Reading& next = day[(i + 1) % day.size()];
        const double gap =
            std::min(longest, next.time - day[i].time + (i + 1 == day.size() ? 1 : 0));
        sum += gap * (day[i].value + next.value) / 2;
        time += gap;
    }
    return time > 0 ? sum / time : kMissing;
}

std::size_t usualCount(std::vector<std::size_t> counts) {
    std::ranges::nth_element(counts, counts.begin() + std::ssize(counts) / 2);
    return counts[counts.size() / 2];
}

void flagThinDays(const ReadingList& list, const std::vector<DayValue>& days,
                  const std::vector<std::size_t>& counts, double share,
                  std::vector<QualityFlag>& flags) {
    const double fewest = days.empty() ? 0 : share * static_cast<double>(usualCount(counts));
    for (std::size_t i = 0; i < days.size(); ++i) {
        if (static_cast<double>(counts[i]) >= fewest) continue;
        flags.push_back({list.name, "Partial day: readings are missing", days[i].day, days[i].day,
                         days[i].value});
    }
}

/// Each day's last reading, if the counter starts again on most days. Otherwise empty.
std::vector<DayValue> lastOfEachDay(const ReadingList& list) {
    std::vector<DayValue> days;
    std::size_t restarts = 0;
    forEachDay(list.readings, [&](int day, std::span<const Reading> readings) {
        restarts +=
            !days.empty() && readings.size() > 1 && readings.front().value < days.back().value ? 1
                                                                                               : 0;
        days.push_back({day, readings.back().value});
    });
    return !list.column.rollover && restarts > 1 && 2 * restarts > days.size()
               ? days
               : std::vector<DayValue>();
}

/// Without the readings that dip below the one before, while the one after does not.
std::vector<Reading> withoutDropouts(const ReadingList& list, std::vector<QualityFlag>& flags) {
    std::vector<Reading> kept;
    for (std::size_t i = 0; i < list.readings.size(); ++i) {
        const Reading& now = list.readings[i];
        if (!kept.empty() && now.value < kept.back().value && i + 1 < list.readings.size() &&
            list.readings[i + 1].value >= kept.back().value) {
            flags.push_back({list.name, "A dropout of the meter is left out", dayOf(now),
                             dayOf(now), now.value});
        } else {
            kept.push_back(now);
        }
    }
    return kept;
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

Readings ReadingList::kind(Duplicates rule) const {
    if (column.readings != Readings::Detect) return column.readings;
    const auto unit = parseUnit(column.unit);
    const bool amount =
        unit ? !unit->rate &&
                   (unit->dimension == Dimension::Volume || unit->dimension == Dimension::Mass)
             : column.unit.ends_with("Wh") ||
                   (column.unit.empty() && mentions(column.name, {"volum", "amount", "menge"}));
    const bool needed = isGas(column.role) || isFeed(column.role);
    if (!amount && (unit || !needed)) return Readings::Rate;
    if (looksLikeMeter(*this, subDaily())) {
        if (needed) askAboutMeter(*this);
        return Readings::RunningTotal;
    }

    bool severalTimes = false;
    std::optional<Reading> repeat;
    forEachDay(readings, [&](int, std::span<const Reading> day) {
        severalTimes |= day.front().time != day.back().time;
        if (day.size() > 1 && !repeat) repeat = day[1];
    });
    if (amount && severalTimes) return Readings::PerEvent;
    // Two amounts on one date may be two deliveries, or one that was entered twice.
    if (!repeat || !needed || (!severalTimes && (!amount || rule != Duplicates::Ask)))
        return Readings::Rate;
    throw Question(Question::Topic::Readings,
                   fmt::format("{} has several rows for one day, as on line {}, and nothing tells "
                               "whether to add them. Say whether they are an "
                               "amount per event, a rate or a running total.",
                               inQuotes(column.name), repeat->line));
}

void ReadingList::mergeDuplicates(Duplicates rule) {
    auto kept = std::ranges::adjacent_find(readings, {}, &Reading::time);
    if (kept == readings.end()) return;
    // In a sub-daily log a few times repeat when the clocks go back, and both readings are true.
    // Repeats all along are two series in one column.
    const auto repeats = std::transform_reduce(
        kept, std::prev(readings.end()), std::next(kept), std::size_t{0}, std::plus(),
        [](const Reading& a, const Reading& b) { return a.time == b.time ? 1U : 0U; });
    if (rule == Duplicates::Ask && 20 * repeats < readings.size() && subDaily())
        rule = Duplicates::Mean;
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
    const bool flows = isGas(list.column.role) || isFeed(list.column.role);
    std::vector<DayValue> days;
    std::vector<std::size_t> counts;
    std::vector<Reading> sound;
    forEachDay(list.readings, [&](int day, std::span<const Reading> readings) {
        counts.push_back(readings.size());
        if (!flows || readings.size() == 1) {
            days.push_back({day, sumOf(readings) / static_cast<double>(readings.size())});
            return;
        }
        sound.clear();
        std::ranges::copy_if(readings, std::back_inserter(sound),
                             [](const Reading& r) { return r.value >= 0; });
        if (sound.size() < readings.size()) {
            flags.push_back({list.name, "Negative readings are left out", day, day,
                             std::ranges::min(readings, {}, &Reading::value).value});
        }
        days.push_back({day, timeWeightedMean(sound)});
    });
    if (isGas(list.column.role)) flagThinDays(list, days, counts, 0.5, flags);
    return days;
}

std::vector<DayValue> dailyAdvances(const ReadingList& list, std::vector<QualityFlag>& flags) {
    constexpr double kLongestGapDays = 1.5;
    std::vector<DayValue> days = lastOfEachDay(list);
    if (!days.empty() || list.readings.empty()) return days;
    const std::vector<Reading> readings = withoutDropouts(list, flags);
    double sinceMidnight = readings.front().time == dayOf(readings.front()) ? 0 : kMissing;
    for (std::size_t i = 1; i < readings.size(); ++i) {
        const Reading& before = readings[i - 1];
        const Reading& now = readings[i];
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
    std::vector<std::size_t> counts;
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
            counts.push_back(0);
        }
        days.push_back({day, sumOf(readings)});
        counts.push_back(readings.size());
    });
    if (!list.subDaily()) return days;
    // A logger on a fixed interval has the same count on most days, and a day with fewer lacks
    // some.
    if (2 * std::ranges::count(counts, usualCount(counts)) > std::ssize(counts)) {
        flagThinDays(list, days, counts, 0.95, flags);
        return days;
    }
    for (const DayValue& end : {days.front(), days.back()}) {
        flags.push_back(
            {list.name, "Partial day: the log begins or ends in it", end.day, end.day, end.value});
    }
    return days;
}

}  // namespace digestwin
