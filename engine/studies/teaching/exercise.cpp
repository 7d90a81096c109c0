#include "studies/teaching/exercise.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "process/scenario_file.h"
#include "studies/twin/synthetic_log.h"
#include "studies/twin/whole_run.h"

namespace digestwin {
namespace {

enum Fault : std::uint8_t { Surprise, Toxin, UnloggedLoad, LostVolume, Chill, OwnEvents };

struct HiddenFault {
    Event event;
    std::string story;
};

HiddenFault faultOf(Fault fault, const Scenario& scenario, int day, const ParameterSet& settings) {
    const double size = settings["size"] / 100;
    const auto pulse = [&](const std::string& key, double value) {
        return Event{1.0 * day, key, value, Event::Kind::Pulse, settings["fault_days"]};
    };
    const auto now = [&](const std::string& key) { return scenario.valueAfter(key, day); };
    if (fault == Toxin) {
        return {pulse("toxicity", size),
                fmt::format("A toxin took {:.0f} % of the methanogens' activity", 100 * size)};
    }
    if (fault == UnloggedLoad) {
        const std::string& key =
            std::ranges::find_if(scenario.model->feeds, [](const FeedQuantity& feed) {
                return feed.key != "Q_in" && !feed.variationKey.empty();
            })->key;
        return {pulse(key, now(key) * (1 + 2 * size)),
                fmt::format("The feed was {:.0f} % stronger than the log says", 200 * size)};
    }
    if (fault == LostVolume) {
        return {{1.0 * day, "volume", now("volume") * (1 - 0.8 * size)},
                fmt::format("A mixer failed, and left {:.0f} % of the volume dead", 80 * size)};
    }
    if (const std::string reason = scenario.whyUnused("T_tank"); !reason.empty())
        throw InputError("The tanks cannot be chilled, as {}. Choose another fault.", reason);
    return {pulse("T_tank", std::max(0.0, now("T_tank") - 25 * size)),
            fmt::format("The thermometer read {:.0f} K too high, so the heating let the tanks cool",
                        25 * size)};
}

/// Puts the fault into `actual`, or takes it out of `intended`. Returns a sentence for each event.
std::vector<std::string> hideFault(Scenario& actual, Scenario& intended,
                                   const ParameterSet& settings) {
    const auto when = [&](const Event& event) {
        const auto date = [&](double day) {
            return formatDay(firstLogDayOf(actual) + static_cast<int>(day), Calendar::Dates);
        };
        return fmt::format("from {} {}", date(event.day),
                           event.passing() ? "until " + date(event.endDay()) : "on");
    };
    auto fault = static_cast<Fault>(settings.whole("fault"));
    if (fault == OwnEvents) {
        intended.schedule = {};
        std::vector<std::string> stories;
        for (const Event& event : actual.schedule.events()) {
            std::string story = fmt::format("A {}", event.kindName());
            if (event.takesValue()) {
                story += event.takesKey() ? " of " + event.key + " to " : " of ";
                story += formatQuantity(event.value, event.unit(actual.parameters));
            }
            stories.push_back(fmt::format("{}, {}.", story, when(event)));
        }
        if (stories.empty())
            throw InputError("The scenario has no events to hide. Add some under Schedule.");
        return stories;
    }
    RandomStream random(actual.seed, "hidden fault");
    const int kinds = actual.whyUnused("T_tank").empty() ? Chill : LostVolume;
    if (fault == Surprise)
        fault = static_cast<Fault>(Toxin + static_cast<int>(kinds * random.uniform()));
    int day = settings.whole("fault_day");
    if (day == 0) day = static_cast<int>(actual.days() * std::lerp(0.4, 0.7, random.uniform()));
    if (day >= actual.days())
        throw InputError("fault_day is {}, but the run ends on day {}.", day, actual.days());
    const auto [event, story] = faultOf(fault, actual, day, settings);
    actual.schedule.add(event);
    return {fmt::format("{}, {}.", story, when(event))};
}

/// A sentence for each reading that the fault moves by over twice its noise, on a day when it is
/// read.
std::vector<std::string> cluesOf(const SimulationResult& actual, const Run& intended,
                                 const ParameterSet& settings) {
    constexpr double kLeastPercent = 2;
    const std::size_t tank = settings.whole("sampled_tank") - 1;
    std::vector<std::string> clues;
    for (const std::string_view key : {Run::kMethane, Run::kVfa, Run::kAlkalinity, Run::kTan}) {
        const Quantity* quantity = actual.run.find(key);
        if (quantity == nullptr) continue;
        const bool laboratory = quantity->perTank;
        const std::vector<double>& seen = quantity->series[laboratory ? tank : 0];
        const std::vector<double>& usual = intended[key].series[laboratory ? tank : 0];
        double largest = 0;
        int day = 0;
        for (int row = 0; row < actual.run.days;
             row += laboratory ? settings.whole("lab_days") : 1) {
            const double percent = 100 * (seen[row] - usual[row]) / std::max(usual[row], 1e-3);
            if (std::abs(percent) <= std::abs(largest)) continue;
            largest = percent;
            day = row;
        }
        const double noise = settings[laboratory ? "lab_noise" : "sensor_noise"];
        if (std::abs(largest) <= std::max(kLeastPercent, 2 * noise)) continue;
        clues.push_back(
            fmt::format("{} departs most on {}: {} in place of {}.", quantity->label,
                        formatDay(firstLogDayOf(actual.scenario) + day, Calendar::Dates),
                        formatQuantity(seen[day], quantity->unit, 3), formatNumber(usual[day], 3)));
    }
    return clues;
}

}  // namespace

const ParameterTable& exerciseParameters() {
    static const ParameterTable kTable = [] {
        // clang-format off
        ParameterTable table{
            {.key = "fault", .symbol = "Fault", .group = "The hidden fault", .maximum = OwnEvents,
             .help = "What goes wrong. A surprise is one of the next four", .whole = true,
             .words = {"surprise", "toxin", "unlogged load", "lost volume", "chill", "own events"}},
            {.key = "size", .symbol = "Size", .unit = "%", .group = "The hidden fault",
             .standard = 50, .minimum = 5, .maximum = 100,
             .help = "Of the worst: all methanogens stopped, thrice the strength, 80 % of the "
                     "volume, or 25 K", .whole = true},
            {.key = "fault_day", .symbol = "From day", .unit = "d", .group = "The hidden fault",
             .maximum = 3650, .scale = Scale::Log,
             .help = "When it starts, or 0 for a day that is drawn", .whole = true},
            {.key = "fault_days", .symbol = "Lasts", .unit = "d", .group = "The hidden fault",
             .standard = 30, .minimum = 1, .maximum = 365, .scale = Scale::Log,
             .help = "How long it lasts. Lost volume stays lost", .whole = true},
        };
        // clang-format on
        for (Parameter parameter : syntheticLogParameters()) {
            if (parameter.key == "sampled_tank") parameter.group = "Measurement";
            if (parameter.group == "Measurement") table.push_back(std::move(parameter));
        }
        return table;
    }();
    return kTable;
}

Exercise exerciseOf(const Scenario& scenario, const ParameterSet& settings, Seed variant,
                    const Monitor& monitor) {
    Scenario actual = scenario;
    actual.seed = variant;
    actual.parameters.set("samples_per_day", 1);
    Scenario intended = actual;
    const std::vector<std::string> stories = hideFault(actual, intended, settings);

    ParameterSet log(syntheticLogParameters());
    for (const Parameter& parameter : settings.table()) {
        if (parameter.group == "Measurement") log.set(parameter.key, settings[parameter.key]);
    }
    const SimulationResult healthy = simulateWhole(intended, monitor);
    std::string handout = syntheticLogOf(actual, log, monitor, &healthy.run);

    const std::vector<std::string> clues =
        cluesOf(simulateWhole(actual, monitor), healthy.run, settings);
    if (clues.empty()) {
        throw InputError(
            "This fault would be lost in the noise. Make it larger or longer, lower the noise, or "
            "load the plant more.");
    }
    actual.description = joined(stories, " ");
    return {
        std::move(handout),
        fmt::format("# The key to an exercise. Keep it from the students.\n#\n# The fault\n#   {}\n"
                    "#\n# The clues, without their noise\n#   {}\n#\n"
                    "# To replay it, load this file as a scenario.\n\n{}",
                    joined(stories, "\n#   "), joined(clues, "\n#   "), toToml(actual))};
}

}  // namespace digestwin
