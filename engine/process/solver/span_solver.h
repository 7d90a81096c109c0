#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "process/kinetics.h"
#include "process/season.h"

namespace digestwin {

/// No state falls below this. At zero, biomass could never regrow; products of it stay normal.
inline constexpr double kLeastState = 1e-100;

/// After a tank's states come its meters, which are integrated with them, for each litre of the
/// tank: the NL of each Gas, and then the g of each Element that flowed out.
template <class Kinetics>
inline constexpr std::size_t kVariablesOf =
    Kinetics::kStates + Kinetics::kGases + Kinetics::kElements;

/// The g of an Element that a litre of flow carries out of a tank.
template <class Kinetics, class Number>
Number flowingContent(const Kinetics& kinetics, std::size_t element,
                      const std::array<Number, Kinetics::kStates>& x) {
    Number sum = kinetics.flowShare(0) * kinetics.contents()[element][0] * x[0];
    for (std::size_t i = 1; i < x.size(); ++i) {
        const double content = kinetics.flowShare(i) * kinetics.contents()[element][i];
        if (content != 0) sum = sum + content * x[i];
    }
    return sum;
}

/// The states and meters of all tanks, with the tanks of one variable side by side.
class CascadeState {
public:
    /// Room is kept for a multiple of this many tanks. A solver that fills its SIMD lanes solves
    /// the spare ones as real tanks further downstream, which cannot affect the others.
    static constexpr std::size_t kTankBlock = 4;

    CascadeState(std::size_t tanks, std::size_t variables)
        : tanks_(tanks),
          room_((tanks + kTankBlock - 1) / kTankBlock * kTankBlock),
          values_(room_ * variables) {}

    [[nodiscard]] std::size_t tanks() const { return tanks_; }
    [[nodiscard]] std::size_t room() const { return room_; }

    double& at(std::size_t tank, std::size_t variable) { return values_[variable * room_ + tank]; }

    /// From `states` values for each tank, tank after tank. Spare tanks repeat the last.
    void load(std::span<const double> values, std::size_t states) {
        for (std::size_t tank = 0; tank < room_; ++tank) {
            for (std::size_t i = 0; i < states; ++i)
                at(tank, i) =
                    std::max(kLeastState, values[std::min(tank, tanks_ - 1) * states + i]);
        }
    }

    void store(std::span<double> values, std::size_t states) {
        for (std::size_t tank = 0; tank < tanks_; ++tank) {
            for (std::size_t i = 0; i < states; ++i) values[tank * states + i] = at(tank, i);
        }
    }

private:
    std::size_t tanks_;
    std::size_t room_;
    std::vector<double> values_;
};

/// What holds over a span of time. Times are in days from the start of the season's day.
struct Conditions {
    double dilutionPerDay = 0;  ///< Of one tank.
    std::span<const double> feedStates;
    SeasonOfDay season{1};
    double celsius = 35;
    double from = 0;
    double to = 1;
};

/// For a solver that may take long strides.
struct Watch {
    std::span<const double> times;  ///< Before the end, and rising.
    std::function<void()> reached;  ///< Called with the state at each of them.
    std::stop_token stop;
};

/// Carries a cascade through a span, within which nothing jumps. The meters count from its start,
/// or from the last time that was watched.
class SpanSolver {
public:
    virtual ~SpanSolver() = default;

    /// False if it takes more than `mostSteps` steps. `state` is then as it was last reported. Only
    /// the implicit solver heeds the watch.
    virtual bool advance(const Conditions& conditions, CascadeState& state, int mostSteps,
                         const Watch& watch) = 0;

    /// The state whose error was largest in the last step.
    [[nodiscard]] virtual std::size_t hardestState() const = 0;
};

/// Cash-Karp 5(4), with a tank in each SIMD lane of the widest kind that this processor has. Null
/// for a model that is always stiff.
std::unique_ptr<SpanSolver> makeExplicitSolver(const AnyKinetics& kinetics,
                                               const CascadeState& shape, double tolerance);

/// Rosenbrock 4(3), for stiff spans.
std::unique_ptr<SpanSolver> makeImplicitSolver(const AnyKinetics& kinetics,
                                               const CascadeState& shape, double tolerance);

}  // namespace digestwin
