#include "process/scenario.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "core/conventions.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace digestwin {

void Schedule::add(Event event) {
    const auto place = [](const Event& e) { return std::tie(e.day, e.key); };
    const auto next = std::ranges::lower_bound(events_, place(event), {}, place);
    if (next != events_.end() && place(*next) == place(event)) {
        next->value = event.value;
    } else {
        events_.insert(next, std::move(event));
    }
}

void Schedule::remove(const Event& event) {
    if (const auto found = std::ranges::find(events_, event); found != events_.end()) {
        events_.erase(found);
    }
}

const Event* Schedule::inEffect(std::string_view key, int day) const {
    const auto latestFirst = events_ | std::views::reverse;
    const auto found = std::ranges::find_if(
        latestFirst, [&](const Event& event) { return event.day <= day && event.key == key; });
    return found == latestFirst.end() ? nullptr : &*found;
}

double Scenario::valueAfter(std::string_view key, int day) const {
    const Event* event = schedule.inEffect(key, day);
    return event != nullptr ? event->value : parameters[key];
}

std::string Scenario::whyUnused(std::string_view key) const {
    for (const FeedQuantity& feed : model->feeds) {
        if (key != feed.key && key != feed.variationKey) continue;
        if (recordedFeed && recordedFeed->table.find(feed.key) != nullptr) {
            return fmt::format("{} comes from the feed file {}", feed.key,
                               inQuotes(fileName(recordedFeed->path)));
        }
        if (key == feed.variationKey && !randomFeed) return "the feed is constant";
    }
    return {};
}

void Scenario::validate() const {
    [[maybe_unused]] const StabilityLimits inOrder(parameters);
    if (days() * tanks() > kMostTankDays) {
        throw InputError("days ({}) times tanks ({}) is above the limit of {}. Lower one of them.",
                         days(), tanks(), kMostTankDays);
    }
    if (recordedFeed && days() > std::ssize(recordedFeed->table.days)) {
        throw InputError("days is {}, but the feed file {} ends on day {}. Shorten the run.",
                         days(), inQuotes(recordedFeed->path), recordedFeed->table.days.size());
    }
    for (const Event& event : schedule.events()) {
        const Parameter& parameter = parameters.describe(event.key);
        parameter.check(event.value);
        if (parameter.fixedForRun) {
            throw InputError("{} cannot change during a run, as it would on day {}.", event.key,
                             event.day);
        }
        if (recordedFeed && recordedFeed->table.find(event.key) != nullptr) {
            throw InputError("The event on day {} would have no effect, as {}. Remove the event.",
                             event.day, whyUnused(event.key));
        }
    }
}

}  // namespace digestwin
