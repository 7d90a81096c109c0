#pragma once

#include <memory>
#include <optional>
#include <span>

#include "process/solver/span_solver.h"
#include "process/solver/taps.h"

namespace digestwin {

/// Carries several cascades of one model and size through a span, one in each SIMD lane.
///
/// Their rates are in single precision, which doubles the lanes. Each state carries its rounding
/// error along, so that a tolerance of kTightestTolerance holds. They take the same steps: those
/// that keep the error of every one of them within it. It only meters gas, and only if asked.
class MemberSolver {
public:
    static constexpr std::size_t kMostLanes = 8;
    static constexpr double kTightestTolerance = 1e-6;

    /// Biomass below this, in any unit, is too near the end of single precision's range.
    static constexpr double kLeastBiomass = 1e-20;

    using Values = std::array<float, kMostLanes>;

    virtual ~MemberSolver() = default;

    [[nodiscard]] virtual std::size_t lanes() const = 0;

    /// `states` are tank after tank, with enough biomass. Lanes that are not needed must repeat a
    /// member.
    virtual void seat(std::size_t lane, const AnyKinetics& kinetics,
                      std::span<const double> states) = 0;

    virtual void unseat(std::size_t lane, std::span<double> states) = 0;

    /// Of one lane, or of all.
    virtual void setConditions(std::optional<std::size_t> lane, const Conditions& conditions) = 0;

    /// Multiplies a state of each lane's feed, or without one, its flow.
    virtual void scaleInflow(std::optional<std::size_t> state, const Values& factors) = 0;

    /// Null if all got through. Otherwise none has moved, and it is a lane that is too stiff or has
    /// too little biomass.
    virtual std::optional<std::size_t> advance(double from, double to, int mostSteps) = 0;

    /// From now on, it adds up each span's gas.
    virtual void startMeters() = 0;

    /// Writes a lane's states, and the gas of the last span.
    virtual void report(std::size_t lane, CascadeState& state) = 0;

    /// At the end of a day.
    virtual void read(std::span<const Tap> taps, std::span<Values> values) = 0;
};

/// Cash-Karp 5(4) on the widest lanes that this processor has. Null for a model that is always
/// stiff, and for a tolerance that is too tight.
std::unique_ptr<MemberSolver> makeMemberSolver(const AnyKinetics& kinetics, std::size_t tanks,
                                               double tolerance);

}  // namespace digestwin
