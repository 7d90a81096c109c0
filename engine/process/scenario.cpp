#include "process/scenario.h"

#include <algorithm>
#include <cmath>

#include "core/conventions.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "process/climate.h"
#include "process/feed_description.h"

namespace digestwin {
namespace {

void requireSize(const Scenario& scenario) {
    constexpr double kMostValues = 15e6;
    constexpr double kMostStretches = 2e6;
    const double rows = 1.0 * scenario.days() * scenario.rowsPerDay();
    const double mostRows =
        std::floor(kMostValues / static_cast<double>(scenario.model->states.size()));
    if (rows * scenario.tanks() > mostRows) {
        throw InputError(
            "days ({}) times samples_per_day ({}) times tanks ({}) is above the limit of {} for "
            "this model. Lower one of them.",
            scenario.days(), scenario.rowsPerDay(), scenario.tanks(), mostRows);
    }
    if (rows + 2 * scenario.days() * scenario.parameters["feeds_per_day"] > kMostStretches)
        throw InputError(
            "The run's rows and twice its feeds are above the limit of {:.0f}. Lower days, "
            "samples_per_day or feeds_per_day.",
            kMostStretches);
}

}  // namespace

double Scenario::valueAfter(std::string_view key, int day) const {
    const Event* event = schedule.inEffect(key, day);
    return event != nullptr ? event->value : parameters[key];
}

void Scenario::describeFeed(const ParameterSet& values) {
    if (recorded("Q_in") != nullptr)
        throw InputError(
            "A description of the feed would have no effect, as the feed comes from a file.");
    ParameterSet fed = parameters;
    const FeedDescription feed(values);
    try {
        model->takeFeed(feed, fed);
    } catch (const InputError& error) {
        throw InputError("The {} model cannot take this feed. {} Describe it as diluted.",
                         model->name, error.what());
    }
    parameters = std::move(fed);
}

std::string Scenario::whyUnused(std::string_view key) const {
    const auto feed = std::ranges::find(model->feeds, key, &FeedQuantity::variationKey);
    const bool variation = feed != model->feeds.end();
    std::string_view own = key == "T_swing" ? "T_tank" : key;
    if (variation) own = feed->key;
    if (recorded(own) != nullptr)
        return fmt::format("{} comes from the feed file {}", own,
                           inQuotes(fileName(recordedFeed->path)));
    const auto stays = [&](std::string_view other, double value) {
        return parameters[other] == value &&
               std::ranges::count(schedule.events(), other, &Event::key) == 0;
    };
    if (own == "T_tank" && stays("heater", 0)) return "the heater is off";
    if (key == "feed_minutes" && stays("feeds_per_day", 0)) return "the feed flows steadily";
    if (variation && !drawsFeed())
        return randomFeed ? "the feed comes from a file" : "the feed is constant";
    return {};
}

void Scenario::validate() const {
    [[maybe_unused]] const StabilityLimits inOrder(parameters);
    if (model->hasChemistry) [[maybe_unused]]
        const ChemistryLimits alsoInOrder(parameters);
    [[maybe_unused]] const Climate habitable(parameters);
    requireSize(*this);
    if (const double share = methaneFraction.value_or(1);
        share < 0.2 || share > 1 || std::isnan(share))
        throw InputError("The methane fraction cannot be {}. Use a value from 0.2 to 1.", share);
    if (recordedFeed && days() > std::ssize(recordedFeed->table.days)) {
        throw InputError("days is {}, but the feed file {} ends on day {}. Shorten the run.",
                         days(), inQuotes(recordedFeed->path), recordedFeed->table.days.size());
    }
    for (const Event& event : schedule.events()) {
        event.check(parameters);
        const std::string key = event.key == "heater" ? "T_tank" : event.key;
        if (recorded(key) != nullptr) {
            throw InputError("The event on day {} would have no effect, as {}. Remove the event.",
                             event.day, whyUnused(key));
        }
    }
}

}  // namespace digestwin
