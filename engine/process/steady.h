#pragma once

#include <string>
#include <vector>

#include "process/forcing.h"
#include "process/kinetics.h"

namespace digestwin {

/// What becomes of the first tank on a constant feed.
enum class Regime : std::uint8_t {
    Working,         ///< From any start, every population lives, and VFA/ALK is not Critical.
    DependsOnStart,  ///< It can work, but once soured it stays so.
    Soured,
    WashedOut,
};

enum class Season : std::uint8_t { Mean, Coldest };

struct SteadyState {
    Regime regime = Regime::Working;
    bool found = true;             ///< If not, the rest is only where the search stopped.
    double methaneNlPerDay = 0;    ///< Of all tanks.
    double vfaOverAlkalinity = 0;  ///< This and the rest are of the first tank.
    double ph = kMissing;
    std::vector<double> states;

    [[nodiscard]] bool works() const { return found && regime <= Regime::DependsOnStart; }
};

/// A steady state, and what becomes of a small disturbance of the first tank.
struct Equilibrium {
    std::string name;
    SteadyState state;
    double growthPerDay = 0;  ///< The largest real part of an eigenvalue: below 0 if it is stable.
};

/// The steady states of a scenario's plant on its mean feed, without its events. Safe to use from
/// several threads.
///
/// Nothing flows upstream, so it solves one tank after the other, by implicit Euler steps that
/// lengthen until they are Newton's. No step may be so long that it overshoots a population that
/// is invading, which keeps the search away from a washout that is not stable.
class SteadyPlant {
public:
    SteadyPlant(const Scenario& scenario, Season season);

    /// The parameter that is the feed's strength.
    [[nodiscard]] const Parameter& strengthParameter() const;

    // The scenario's own.
    [[nodiscard]] double flowM3PerDay() const { return feed_[0]; }
    [[nodiscard]] double strength() const { return feed_[1]; }

    /// The best that the plant can hold: its working state, if it has one.
    [[nodiscard]] SteadyState at(double flowM3PerDay, double strength) const;

    /// That state, the one without methanogens, and the one without any biomass.
    [[nodiscard]] std::vector<Equilibrium> equilibriaAt(double flowM3PerDay, double strength) const;

private:
    template <class Kinetics>
    class Search;

    Scenario scenario_;
    Season season_;
    AnyKinetics kinetics_;
    Epoch epoch_;
    std::vector<double> feed_, start_;
    double recordedCelsius_ = kMissing;
    double criticalRatio_;
    int tanks_;
};

}  // namespace digestwin
