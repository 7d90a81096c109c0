#include "process/forcing.h"

#include <algorithm>
#include <numbers>

namespace digestwin {
namespace {

std::vector<Epoch> epochsOf(const Scenario& scenario) {
    std::vector<Epoch> epochs;
    ParameterSet parameters = scenario.parameters;
    const std::vector<Event>& events = scenario.schedule.events();
    auto next = events.begin();
    for (int from = 0; from < scenario.days(); from = epochs.back().to) {
        for (; next != events.end() && next->day <= from; ++next) {
            parameters.set(next->key, next->value);
        }
        epochs.push_back(
            {.from = from,
             .to = next == events.end() ? scenario.days() : std::min(next->day, scenario.days()),
             .parameters = parameters,
             .tankVolumeM3 = parameters["volume"] / parameters["tanks"],
             .seasonAmplitude = parameters["season_amplitude"],
             .seasonRadiansPerDay = 2 * std::numbers::pi / parameters["season_period"],
             .seasonPhase = epochs.empty() ? 0 : epochs.back().phaseAt(from)});
    }
    return epochs;
}

std::vector<double> dailyFeed(const Scenario& scenario, const FeedQuantity& quantity,
                              const std::vector<Epoch>& epochs) {
    if (scenario.recordedFeed) {
        if (const Column* column = scenario.recordedFeed->table.find(quantity.key)) {
            return {column->values.begin(), column->values.begin() + scenario.days()};
        }
    }
    std::vector<double> values;
    values.reserve(scenario.days());
    for (const Epoch& epoch : epochs) values.resize(epoch.to, epoch.parameters[quantity.key]);
    if (!scenario.randomFeed || quantity.variationKey.empty()) return values;

    // One draw a day from the quantity's own stream, whatever the parameters are, so that moving a
    // slider or lengthening the run leaves the pattern of the feed as it was.
    RandomStream random(scenario.seed, "feed " + quantity.key);
    const double clip = quantity.clipDeviations;
    for (const Epoch& epoch : epochs) {
        const double variation = epoch.parameters[quantity.variationKey];
        for (int row = epoch.from; row < epoch.to; ++row) {
            values[row] *= std::max(0.0, 1 + variation * std::clamp(random.normal(), -clip, clip));
        }
    }
    return values;
}

}  // namespace

Forcing::Forcing(const Scenario& scenario) : model_(scenario.model), epochs_(epochsOf(scenario)) {
    for (const FeedQuantity& quantity : model_->feeds) {
        feeds_.push_back(dailyFeed(scenario, quantity, epochs_));
    }
}

void Forcing::fillFeedStates(int day, std::span<double> states) const {
    for (std::size_t quantity = 0; quantity < feeds_.size(); ++quantity) {
        if (const auto state = model_->feeds[quantity].state) {
            states[*state] = feeds_[quantity][day - 1];
        }
    }
}

}  // namespace digestwin
