#pragma once

#include "studies/plant_twin/twin_options.h"
#include "studies/twin/synthetic_log.h"
#include "support/scenarios.h"

namespace digestwin::testing {

/// A preset with a lively feed, and then KEY=VALUE for each of `assignments`.
inline Scenario livelyPlant(const std::string& preset,
                            const std::vector<std::string>& assignments) {
    Scenario scenario = presetNamed(preset);
    scenario.randomFeed = true;
    scenario.parameters.set("Q_in_cv", 0.15);
    scenario.parameters.set(scenario.model->feeds[1].variationKey, 0.1);
    for (const std::string& assignment : assignments) scenario.parameters.assign(assignment);
    return scenario;
}

/// What `synthesize` writes, with KEY=VALUE for each of `settings`.
inline std::string noisyLogOf(const Scenario& scenario,
                              const std::vector<std::string>& settings = {}) {
    ParameterSet values(syntheticLogParameters());
    for (const std::string& assignment : settings) values.assign(assignment);
    return syntheticLogOf(scenario, values);
}

inline TwinOptions twinOptionsFor(const std::string& csv, const std::string& preset) {
    return {.log = logOf(csv), .scenario = presetNamed(preset), .flagged = Flagged::Keep};
}

/// A small real-looking plant: two feeds in two parallel digesters, on one meter of total biogas.
/// `edit` may change a day's cells, which are the two feeds, the temperature and the gas.
inline std::string twoFeedLog(
    int days, const std::function<void(int, std::array<std::string, 4>&)>& edit = {}) {
    std::string csv =
        "Date,Slurry feed (m3/d),Whey feed (m3/d),Digester temperature (degC),Biogas (Nm3/d)\n";
    for (int day = 0; day < days; ++day) {
        std::array<std::string, 4> cells{"30", "10", fmt::format("{}", 35 + 0.01 * (day % 5)),
                                         fmt::format("{}", 700 + day % 7)};
        if (edit) edit(day, cells);
        csv += fmt::format("{},{},{},{},{}\n", formatDay(19000 + day, Calendar::Dates), cells[0],
                           cells[1], cells[2], cells[3]);
    }
    return csv;
}

}  // namespace digestwin::testing
