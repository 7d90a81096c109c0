#pragma once

#include <memory>
#include <span>
#include <vector>

#include "process/kinetics.h"
#include "process/season.h"

namespace digestwin {

/// After a tank's states come two meters, integrated with them and read at the end of each day:
/// the methane made, in NL, and the COD that flowed out, in g, both for each litre of the tank.
inline constexpr std::size_t kMeters = 2;

/// The states and meters of all tanks, with the tanks of one variable side by side.
class CascadeState {
public:
    /// Room is kept for a multiple of this many tanks. A solver that fills its SIMD lanes solves
    /// the spare ones as real tanks further downstream, which cannot affect the others.
    static constexpr std::size_t kTankBlock = 4;

    CascadeState(std::size_t tanks, std::size_t states)
        : tanks_(tanks),
          room_((tanks + kTankBlock - 1) / kTankBlock * kTankBlock),
          values_(room_ * (states + kMeters)) {}

    [[nodiscard]] std::size_t tanks() const { return tanks_; }
    [[nodiscard]] std::size_t room() const { return room_; }

    double& at(std::size_t tank, std::size_t variable) { return values_[variable * room_ + tank]; }

private:
    std::size_t tanks_;
    std::size_t room_;
    std::vector<double> values_;
};

struct DayConditions {
    double dilutionPerDay = 0;  ///< Of one tank.
    std::span<const double> feedStates;
    SeasonOfDay season;
};

/// Carries a cascade through one day, within which nothing jumps.
class DaySolver {
public:
    virtual ~DaySolver() = default;

    /// False if the day takes more than `mostSteps` steps. `state` is then as it was.
    virtual bool advance(const DayConditions& conditions, CascadeState& state, int mostSteps) = 0;
};

/// Cash-Karp 5(4), with a tank in each SIMD lane of the widest kind that this processor has.
std::unique_ptr<DaySolver> makeExplicitSolver(const AnyKinetics& kinetics,
                                              const CascadeState& shape, double tolerance);

/// Rosenbrock 4(3), for stiff days.
std::unique_ptr<DaySolver> makeImplicitSolver(const AnyKinetics& kinetics,
                                              const CascadeState& shape, double tolerance);

}  // namespace digestwin
