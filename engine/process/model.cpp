#include "process/model.h"

#include <algorithm>

#include "core/conventions.h"

namespace digestwin {

Model Model::inCascade() && {
    const std::string paper = "Montes-Carmona et al. 2026";
    // clang-format off
    const ParameterTable shared{
        {.key = "Q_in", .symbol = "Q_in", .unit = "m3/d", .group = "Feed",
         .standard = 4.5, .minimum = 0, .maximum = 1000, .scale = Scale::Log,
         .help = "Mean flow of the feed", .source = paper},
        {.key = "Q_in_cv", .symbol = "CV Q_in", .group = "Feed",
         .standard = 1 / 4.5, .minimum = 0, .maximum = 0.5,
         .help = "Standard deviation of a day's random flow, as a share of the mean",
         .source = paper},
        {.key = "season_amplitude", .symbol = "Amplitude", .group = "Season",
         .standard = 0.15, .minimum = 0, .maximum = 0.9,
         .help = "Swing of T_factor, which multiplies the growth rates, about 1", .source = paper},
        {.key = "season_period", .symbol = "Period", .unit = "d", .group = "Season",
         .standard = 365, .minimum = 30, .maximum = 730,
         .help = "Length of the cycle of T_factor", .source = paper},
        {.key = "volume", .symbol = "V", .unit = "m3", .group = "Plant",
         .standard = 135, .minimum = 10, .maximum = 20000, .scale = Scale::Log,
         .help = "Working volume of all tanks together",
         .source = "assumed: 30 days of the mean flow"},
        {.key = "tanks", .symbol = "Tanks", .group = "Plant",
         .standard = 3, .minimum = 1, .maximum = 100, .scale = Scale::Log,
         .help = "Number of equal tanks in series", .source = paper, .whole = true,
         .fixedForRun = true},
        {.key = "days", .symbol = "Days", .unit = "d", .group = "Plant",
         .standard = 3650, .minimum = 1, .maximum = 100000, .scale = Scale::Log,
         .help = "Length of the run", .whole = true, .fixedForRun = true},
    };
    // clang-format on
    parameters.insert(parameters.begin(), shared.begin(), shared.end());
    std::ranges::copy(stabilityParameters(), std::back_inserter(parameters));

    // The order in which a user meets them. Groups that are not listed follow.
    const std::vector<std::string> groups{"Kinetics", "Season", "Feed", "Plant"};
    std::ranges::stable_sort(parameters, {}, [&](const Parameter& parameter) {
        return std::ranges::find(groups, parameter.group);
    });

    feeds.insert(
        feeds.begin(),
        {.key = "Q_in", .label = "Feed flow", .variationKey = "Q_in_cv", .clipDeviations = 3.5});
    return std::move(*this);
}

}  // namespace digestwin
