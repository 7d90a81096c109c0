#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "data/mapping.h"
#include "process/day_solver.h"

// A plant's days as the twin takes them, and the twin's way through them.
namespace digestwin {

/// An input of the twin, with the log's gaps.
struct Logged {
    std::vector<double> values;
    std::vector<double> usual;  ///< A smooth line through them, on every day.

    /// By the days before `end`, and `fallback` if they have no value.
    void smooth(double memoryDays, int end, double fallback);

    /// The usual value, and that share of the day's departure from it.
    [[nodiscard]] double on(int day, double trust = 1) const {
        const double departure = values[day] - usual[day];
        return std::isnan(departure) ? usual[day] : std::max(0.0, usual[day] + trust * departure);
    }
};

/// How much of the day-to-day change of the flows, the samples and the temperature is real, and not
/// noise. Noise that a fit took for real would make the plant seem slower than it is.
const ParameterTable& trustParameters();

struct FeedStream {
    std::string name;
    Logged m3PerDay;
    Role sampled = Role::Other;  ///< Cod or VolatileSolids, if the log has samples of it.
    Logged samples;              ///< In g/L.

    /// Its strength: the COD that the twin takes from a litre of it, or from a gram of its samples.
    [[nodiscard]] Parameter strength() const;
};

/// A column that the twin is compared with.
struct Measured {
    std::string name;
    std::string unit;
    Role role = Role::Other;
    std::optional<std::size_t> tank;  ///< None for the gas of all tanks.
    double perTwinUnit = 1;           ///< The twin has NL/d, mmol/L, bar and fractions.
    std::vector<double> values;

    /// Errors are relative, but to no less than this, so that a reading near zero is no disaster.
    double floor = 0;

    /// Sets `floor` by the days before `end`.
    void setFloor(int end);

    /// The scale on which errors are judged.
    [[nodiscard]] double judged(double value) const { return std::log(value + floor); }
};

/// Days from `first` up to `end`, from 0.
struct DaySpan {
    int first = 0;
    int end = 0;
};

struct PlantRecord {
    int firstDay = 0;
    Calendar calendar = Calendar::DayNumbers;
    std::vector<FeedStream> feeds;
    Logged celsius;  ///< All missing if it is not logged.
    std::vector<Measured> measured;
    bool gasAtEndOfDay = false;  ///< As a simulation reports it. A meter gives the day's total.
    double sizeOverTwin = 1;     ///< The plant's, where no twin can have its volume.
    int daysBefore = 0;          ///< Of the log, from whose first day the season is counted.

    std::vector<DaySpan> bridged;  ///< Where a feed was not logged.
    std::vector<DaySpan> warmUps;
    std::vector<bool> scored;  ///< The days in neither.
    int firstRetentionDays = 1;

    [[nodiscard]] int days() const { return static_cast<int>(celsius.values.size()); }
    [[nodiscard]] double flowOn(int day) const;
    [[nodiscard]] bool isBridged(int day) const;

    /// At the mean flow, in a twin of that volume.
    [[nodiscard]] double retentionDays(double volumeM3) const;

    /// Smooths the inputs by the days before `end`, which bridges their gaps, and lists the feed's.
    void bridgeGaps(int end);

    /// Leaves out the bridged days, and a warm-up at the start and after each long gap.
    /// `settings` are of plantTwinParameters().
    void chooseScoredDays(double volumeM3, const ParameterSet& settings);
};

/// A scenario's tanks on a record's feed and temperature. Both must outlive it.
class DrivenTwin {
public:
    /// The scenario has a strength for each feed.
    DrivenTwin(const Scenario& scenario, const PlantRecord& record);

    /// `amounts`, if given, multiplies each feed.
    [[nodiscard]] DayInput inputOn(int day, std::span<const double> amounts = {}) const;

    /// What comes before day 0: nothing, or for a steady start, some retention times on the mean
    /// input of the first.
    [[nodiscard]] std::vector<DayInput> runIn() const;

    /// As that column would read now.
    [[nodiscard]] double read(const Measured& measured) const;

    DaySolver tanks;

private:
    const Scenario* scenario_;
    const PlantRecord* record_;
    std::size_t tankCount_;
    std::vector<double> strengths_;
    std::array<double, 3> trusts_{};
};

/// What each measured column would have read on each day. `watch`, if given, is told of the start
/// and of the end of each day, with the number of days that are done.
std::vector<std::vector<double>> replay(
    const Scenario& scenario, const PlantRecord& record, const Monitor& monitor = {},
    const std::function<void(int, const DaySolver&)>& watch = {});

/// Throws InputError: the twin cannot be solved through that day.
[[noreturn]] void refuseStall(const PlantRecord& record, int day);

/// Sets the nearest value that the parameter may have.
void setNearest(ParameterSet& parameters, std::string_view key, double value);

/// False for a parameter of the feed's flow, strength or pattern, which a record gives instead.
bool actsOnDrivenTwin(const Model& model, std::string_view key);

/// Where a parameter is named, this and a feed's column name that feed's strength.
inline constexpr std::string_view kStrengthPrefix = "strength:";

// Of a parameter, a feed's strength or a trust. An unknown key throws InputError.
Parameter describeTwinValue(const Scenario& scenario, const PlantRecord& record,
                            const std::string& key);
double twinValue(const Scenario& scenario, const std::string& key);
void setTwinValue(Scenario& scenario, const std::string& key, double value);

}  // namespace digestwin
