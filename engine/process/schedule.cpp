#include "process/schedule.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/error.h"

namespace digestwin {
namespace {

using Kind = Event::Kind;

Seconds secondsOf(double days) {
    return std::llround(days * kDay);
}

auto placeOf(const Event& event) {
    return std::tuple(event.day, std::string_view(event.key), event.passing());
}

/// One parameter's value from each time on.
class Timeline {
public:
    Timeline(const Parameter& parameter, double start) : levels_{{0, {0, parameter.key, start}}} {}

    /// A step or a ramp, up to `end`.
    void move(const Event& event, Seconds end) {
        const Seconds from = secondsOf(event.day);
        const Seconds length = secondsOf(event.durationDays);
        const double before = split(from)->second.value;
        const Seconds stair = std::clamp<Seconds>(length / 24, 1, kDay);
        for (Seconds time = from; time < std::min(from + length, end);) {
            const Seconds next = std::min((time / stair + 1) * stair, from + length);
            split(time)->second.value = std::lerp(
                before, event.value,
                static_cast<double>(time + next - 2 * from) / static_cast<double>(2 * length));
            time = next;
        }
        if (from + length < end) split(from + length)->second.value = event.value;
    }

    void cover(const Event& event) {
        const Seconds from = secondsOf(event.day);
        const Seconds length = secondsOf(event.durationDays);
        const auto end = split(from + length);
        for (auto level = split(from); level != end; ++level) {
            Change& change = level->second;
            if (event.kind == Kind::BicarbonateDose) {
                change.value += event.value * kDay / static_cast<double>(length);
            } else {
                change.value = event.kind == Kind::ToxicShock ? std::max(change.value, event.value)
                                                              : event.value;
            }
            change.brief = length < kDay;
        }
    }

    [[nodiscard]] const std::map<Seconds, Change>& levels() const { return levels_; }

private:
    std::map<Seconds, Change>::iterator split(Seconds time) {
        Change level = std::prev(levels_.upper_bound(time))->second;
        level.time = time;
        return levels_.emplace(time, level).first;
    }

    std::map<Seconds, Change> levels_;
};

}  // namespace

Event Event::of(Kind kind, double day) {
    switch (kind) {
    case Kind::FeedStop: return {day, "feeding", 0, kind, 3};
    case Kind::HeaterFailure: return {day, "heater", 0, kind, 14};
    case Kind::BicarbonateDose: return {day, "bicarbonate", 50, kind, 1};
    case Kind::ToxicShock: return {day, "toxicity", 0.9, kind, 3};
    default: return {day, {}, 0, kind, kind == Kind::Step ? 0.0 : 10.0};
    }
}

std::string Event::unit(const ParameterSet& parameters) const {
    return kind == Kind::BicarbonateDose ? "mmol/L" : parameters.describe(key).unit;
}

void Event::check(const ParameterSet& parameters) const {
    constexpr double kLatestDay = 1e6;
    const bool inRange = day >= 0 && day <= kLatestDay;
    if (!inRange)
        throw InputError("An event's day cannot be {}. Use one from 0 to {}.", day, kLatestDay);
    const bool lasts = durationDays * kDay >= 1 && durationDays <= kLatestDay;
    if (kind == Kind::Step ? durationDays != 0 : !lasts) {
        throw InputError("A {} cannot last {} days. {}", kindName(), durationDays,
                         kind == Kind::Step ? "Make it a ramp or a pulse."
                                            : "Give it a duration of a second or more.");
    }
    const Parameter& parameter = parameters.describe(key);
    parameter.check(value);
    if (parameter.fixedForRun)
        throw InputError("{} cannot change during a run, as it would on day {}.", key, day);
    if (kind == Kind::Ramp && parameter.whole)
        throw InputError("{} has no values between, so it cannot ramp. Use a step.", key);
    // A day's balances are reckoned on one volume.
    if (key == "volume" && (kind != Kind::Step || day != std::floor(day)))
        throw InputError("The volume can only change in a step, on a whole day.");
}

const Event* Schedule::rivalOf(const Event& event) const {
    const auto next = std::ranges::lower_bound(events_, placeOf(event), {}, placeOf);
    return next != events_.end() && placeOf(*next) == placeOf(event) ? &*next : nullptr;
}

void Schedule::add(Event event) {
    if (const Event* rival = rivalOf(event)) remove(Event(*rival));
    const auto next = std::ranges::lower_bound(events_, placeOf(event), {}, placeOf);
    events_.insert(next, std::move(event));
}

void Schedule::remove(const Event& event) {
    if (const auto found = std::ranges::find(events_, event); found != events_.end())
        events_.erase(found);
}

const Event* Schedule::inEffect(std::string_view key, double day) const {
    const Event* found = nullptr;
    for (const Event& event : events_) {
        if (event.day > day) break;
        if (event.key != key || event.kind == Kind::BicarbonateDose) continue;
        if (event.passing() ? day < event.endDay() : found == nullptr || !found->passing())
            found = &event;
    }
    return found;
}

std::vector<Change> Schedule::changes(const ParameterSet& start, Seconds end) const {
    std::map<std::string_view, std::vector<const Event*>> byKey;
    for (const Event& event : events_) byKey[event.key].push_back(&event);
    std::vector<Change> changes;
    for (auto& [key, events] : byKey) {
        Timeline timeline(start.describe(key), start[key]);
        const auto passing = std::ranges::stable_partition(
            events, [](const Event* event) { return !event->passing(); });
        for (auto event = events.begin(); event != passing.begin(); ++event)
            timeline.move(**event, event + 1 == passing.begin()
                                       ? end
                                       : std::min(end, secondsOf(event[1]->day)));
        for (const Event* event : passing) timeline.cover(*event);
        for (const auto& [time, change] : timeline.levels()) {
            if (time < end) changes.push_back(change);
        }
    }
    std::ranges::stable_sort(changes, {}, &Change::time);
    return changes;
}

}  // namespace digestwin
