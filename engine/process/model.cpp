#include "process/model.h"

#include <algorithm>

#include "core/conventions.h"
#include "process/climate.h"

namespace digestwin {
namespace {

ParameterTable cascadeParameters() {
    const std::string paper = "Montes-Carmona et al. 2026";
    // clang-format off
    return {
        {.key = "Q_in", .symbol = "Q_in", .unit = "m3/d", .group = "Feed",
         .standard = 4.5, .minimum = 0, .maximum = 5000, .scale = Scale::Log,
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
        {.key = "samples_per_day", .symbol = "Rows", .unit = "1/d", .group = "Plant",
         .standard = 1, .minimum = 1, .maximum = 288, .scale = Scale::Log,
         .help = "Rows of output a day", .whole = true, .fixedForRun = true},
        {.key = "feeds_per_day", .symbol = "Feeds", .unit = "1/d", .group = "Operation",
         .standard = 0, .minimum = 0, .maximum = 24,
         .help = "Times a day that the feed is given, from midnight, or 0 for a steady flow",
         .whole = true},
        {.key = "feed_minutes", .symbol = "Each lasts", .unit = "min", .group = "Operation",
         .standard = 15, .minimum = 1, .maximum = 720, .scale = Scale::Log,
         .help = "Length of each of those feeds"},
        {.key = "feeding", .symbol = "Feeding", .group = "Operation", .standard = 1,
         .help = "Whether any feed is given", .whole = true, .words = {"off", "on"}},
        {.key = "bicarbonate", .symbol = "Bicarb.", .unit = "mmol/L/d", .group = "Operation",
         .standard = 0, .minimum = 0, .maximum = 1000, .scale = Scale::Log,
         .help = "Bicarbonate that is dosed into the first tank, for each litre of it"},
        {.key = "toxicity", .symbol = "Toxicity", .group = "Operation",
         .standard = 0, .minimum = 0, .maximum = 1,
         .help = "Share of the methanogens' activity that a toxin takes, in every tank"},
    };
    // clang-format on
}

}  // namespace

Model Model::inCascade(const std::vector<std::pair<std::string, double>>& defaults) && {
    ParameterTable all = cascadeParameters();
    for (const ParameterTable& more : {climateParameters(), parameters, stabilityParameters(),
                                       hasChemistry ? chemistryParameters() : ParameterTable()})
        std::ranges::copy(more, std::back_inserter(all));
    for (const auto& [key, value] : defaults) {
        Parameter& parameter = *std::ranges::find(all, key, &Parameter::key);
        parameter.standard = value;
        parameter.source.clear();
    }

    // The order in which a user meets them. Groups that are not listed follow.
    std::vector<std::string> groups{"Kinetics", "Season", "Feed", "Plant", "Temperature"};
    for (const Parameter& parameter : all) groups.push_back(parameter.group);
    std::ranges::stable_sort(all, {}, [&](const Parameter& parameter) {
        return std::ranges::find(groups, parameter.group);
    });
    parameters = std::move(all);

    feeds.insert(feeds.begin(), {.key = "Q_in",
                                 .label = "Feed flow",
                                 .variationKey = "Q_in_cv",
                                 .clipDeviations = 3.5,
                                 .aliases = {"Q"}});
    return std::move(*this);
}

}  // namespace digestwin
