#pragma once

#include "learn/samples.h"
#include "learn/sensor/charge_balance.h"
#include "studies/sensor/options.h"

namespace digestwin {

/// A log as a sensor sees it: a row for each reactor and day that has a reading or a target, in
/// order of day. No row draws on a later day, on another reactor, or on a laboratory value that is
/// younger than the lab age.
struct SensorFrame {
    struct Row {
        std::size_t reactor = 0;
        int day = 0;
        double target = kMissing;
        std::optional<int> anchorDay;
        double alkalinity = kMissing;       ///< In mg/L as CaCO3: the last up to that day,
        double knownAlkalinity = kMissing;  ///< and the last that the sensor may use.
    };

    using Places = std::vector<std::size_t>;

    /// Throws InputError for options that do not suit their log.
    SensorFrame(const SensorOptions& options, std::vector<std::string>& notes);

    Calendar calendar;
    bool timed;
    int labAge;  ///< Without time, one row.
    std::vector<std::string> reactors;
    Column target;               ///< Its name, and the unit that it is reported in.
    std::string label;           ///< "VFA" if it has that role, and else its name.
    std::vector<Column> inputs;  ///< Each row's reading, after any smoothing.
    ChemistryPlaces chemistry;
    double mgPerUnit = kMissing;  ///< Of the target as acetic acid, if it is VFA in a known unit.

    std::vector<Row> rows;

    /// For each row: today's inputs, the last ones before them, and those of each lag.
    SampleSet readings;
    SampleSet history;  ///< For each row, a History.

    [[nodiscard]] Places where(const std::function<bool(const Row&)>& wanted) const;

    /// Those of `places` that have a target.
    [[nodiscard]] Places measured(Places places) const;

    /// Those of `places` that have a target, less any with a value that looks mistyped: one that is
    /// far from its neighbours among them, by the spread of them all. `notes` names some.
    [[nodiscard]] Places teaching(const Places& places,
                                  std::vector<std::string>* notes = nullptr) const;

    [[nodiscard]] std::vector<double> targetsOf(const Places& places) const;
};

/// Anything else is a probe that is off, or a slip.
constexpr bool isPossiblePh(double ph) {
    return !(ph < 3) && !(ph > 11);
}

}  // namespace digestwin
