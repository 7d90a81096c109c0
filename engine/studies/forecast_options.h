#pragma once

#include <cstdint>
#include <optional>

#include "core/random.h"
#include "learn/log_view.h"
#include "studies/input_file.h"
#include "studies/plant_warnings.h"

namespace digestwin {

enum class GasKind : std::uint8_t { Methane, Biogas };

/// The horizon, the VFA/ALK thresholds, and XGBoost's settings.
const ParameterTable& forecastParameters();

struct ForecastOptions {
    InputFile log;
    std::string target;
    std::string reactor;  ///< Picks among the series of a column whose rows are by reactor.
    GasKind gas = GasKind::Biogas;
    std::string unit;  ///< Of the target, if its heading states none.
    std::vector<std::string> feeds;
    std::vector<std::string> inputs;
    std::vector<DigesterColumns> digesters;
    bool feedPlanKnown = false;
    std::string testFrom;  ///< An ISO date or a day number. If empty, the last fifth is the test.
    std::string model;     ///< If empty, the best on validation.
    ParameterSet settings{forecastParameters()};
    Seed seed = kDefaultSeed;
};

std::optional<GasKind> gasKindOf(Role role);

/// The columns of feed that reach the reactor of a target column, or all for the plant's gas.
std::vector<std::string> feedsFor(const PlantLog& log, std::size_t target);

/// The chosen columns, day by day. Throws InputError if the choice makes no sense.
DailyLog dailyLogOf(const ForecastOptions& options, std::vector<std::string>& notes);

/// The first rows of validation and of the test. Those before validation only train.
struct TimeSplit {
    int validationFrom = 0;
    int validationTo = 0;  ///< Left out. Later days are not yet known at the first test origin.
    int testFrom = 0;
};

/// Throws InputError if any part would be too short to mean anything.
TimeSplit splitOf(const ForecastOptions& options, const DailyLog& log);

}  // namespace digestwin
