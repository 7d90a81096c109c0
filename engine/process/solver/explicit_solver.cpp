// Highway compiles this file once for each instruction set, into a namespace of its own, and picks
// one at run time. Wider lanes than AVX2's four would be idle with three tanks.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE2 | HWY_NEON | HWY_EMU128))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/explicit_solver.cpp"

#include <array>
#include <vector>

#include <boost/numeric/odeint/stepper/runge_kutta_cash_karp54.hpp>
#include <hwy/foreach_target.h>

#include "process/solver/controlled_solver.h"
#include "process/solver/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace digestwin::HWY_NAMESPACE {
namespace {

/// One variable of neighbouring tanks.
using Pack = Lanes<hn::CappedTag<double, CascadeState::kTankBlock>>;

template <class Kinetics, class State>
class ExplicitSolver final : public SpanSolver {
public:
    ExplicitSolver(const Kinetics& kinetics, const State& shape, double tolerance)
        : solver_(kinetics, shape, tolerance) {}

    // Flattening draws the model, the controller and Odeint into this instruction set.
    HWY_FLATTEN bool advance(const Conditions& conditions, CascadeState& state, int mostSteps,
                             const Watch& watch) override {
        return solver_.advance(conditions, state, mostSteps, watch);
    }

    [[nodiscard]] std::size_t hardestState() const override { return solver_.hardestState(); }

private:
    ControlledSolver<Kinetics, boost::numeric::odeint::runge_kutta_cash_karp54<State>> solver_;
};

template <class Kinetics>
std::unique_ptr<SpanSolver> solverFor(const Kinetics& kinetics, std::size_t room,
                                      double tolerance) {
    constexpr std::size_t kVariables = Cascade<Kinetics>::kVariables;
    // The usual few tanks get a fixed size, so that every loop unrolls.
    using Block = std::array<Pack, CascadeState::kTankBlock / Pack::kWidth * kVariables>;
    if (room == CascadeState::kTankBlock) {
        return std::make_unique<ExplicitSolver<Kinetics, Block>>(kinetics, Block{}, tolerance);
    }
    return std::make_unique<ExplicitSolver<Kinetics, std::vector<Pack>>>(
        kinetics, std::vector<Pack>(room / Pack::kWidth * kVariables), tolerance);
}

std::unique_ptr<SpanSolver> makeSolver(const AnyKinetics& kinetics, std::size_t room,
                                       double tolerance) {
    return std::visit(
        [&]<class Kinetics>(const Kinetics& model) -> std::unique_ptr<SpanSolver> {
            if constexpr (Kinetics::kStiff) {
                return nullptr;
            } else {
                return solverFor(model, room, tolerance);
            }
        },
        kinetics);
}

}  // namespace
}  // namespace digestwin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace digestwin {

HWY_EXPORT(makeSolver);

std::unique_ptr<SpanSolver> makeExplicitSolver(const AnyKinetics& kinetics,
                                               const CascadeState& shape, double tolerance) {
    return HWY_DYNAMIC_DISPATCH(makeSolver)(kinetics, shape.room(), tolerance);
}

}  // namespace digestwin
#endif
