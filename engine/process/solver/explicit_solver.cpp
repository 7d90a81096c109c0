// Highway compiles this file once for each instruction set, into a namespace of its own, and picks
// one at run time. Wider lanes than AVX2's four would be idle with three tanks.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE2 | HWY_NEON | HWY_EMU128))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/explicit_solver.cpp"

#include <array>
#include <vector>

#include <boost/numeric/odeint/stepper/runge_kutta_cash_karp54.hpp>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// These must follow it.
#include <hwy/contrib/math/math-inl.h>

#include "process/solver/controlled_solver.h"

HWY_BEFORE_NAMESPACE();
namespace digestwin::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, CascadeState::kTankBlock>;

/// A pack of tanks in SIMD lanes. It holds plain doubles, so that templates compiled for the
/// baseline processor pass it correctly even where they are not inlined.
class Lanes {
public:
    static constexpr std::size_t kTanks = hn::MaxLanes(Tag());

    Lanes() = default;
    ~Lanes() = default;
    // The default would copy in halves, and a whole load of two half stores stalls.
    Lanes(const Lanes& other) : Lanes(other.vector()) {}
    Lanes& operator=(const Lanes& other) {
        store(other, values_.data());
        return *this;
    }
    explicit Lanes(double value) : Lanes(hn::Set(Tag(), value)) {}
    explicit Lanes(hn::Vec<Tag> vector) { hn::StoreU(vector, Tag(), values_.data()); }

    [[nodiscard]] hn::Vec<Tag> vector() const { return hn::LoadU(Tag(), values_.data()); }

    static Lanes load(const double* values) { return Lanes(hn::LoadU(Tag(), values)); }
    static void store(const Lanes& a, double* values) { hn::StoreU(a.vector(), Tag(), values); }
    static Lanes abs(const Lanes& a) { return Lanes(hn::Abs(a.vector())); }
    static double sum(const Lanes& a) { return hn::GetLane(hn::SumOfLanes(Tag(), a.vector())); }

    static Lanes max(const Lanes& a, const Lanes& b) {
        return Lanes(hn::Max(a.vector(), b.vector()));
    }

    static Lanes upstream(const Lanes& previous, const Lanes& pack) {
        // The shift works within blocks of two lanes, so each block is set beside the one before
        // it.
        const auto blocksBefore =
            kTanks == 2 ? previous.vector()
                        : hn::ConcatLowerUpper(Tag(), pack.vector(), previous.vector());
        return Lanes(
            hn::CombineShiftRightBytes<sizeof(double)>(Tag(), pack.vector(), blocksBefore));
    }

private:
    std::array<double, kTanks> values_;
};

Lanes operator+(const Lanes& a, const Lanes& b) {
    return Lanes(hn::Add(a.vector(), b.vector()));
}
Lanes operator-(const Lanes& a, const Lanes& b) {
    return Lanes(hn::Sub(a.vector(), b.vector()));
}
Lanes operator*(const Lanes& a, const Lanes& b) {
    return Lanes(hn::Mul(a.vector(), b.vector()));
}
Lanes operator/(const Lanes& a, const Lanes& b) {
    return Lanes(hn::Div(a.vector(), b.vector()));
}
Lanes operator+(double a, const Lanes& b) {
    return Lanes(a) + b;
}
Lanes operator*(double a, const Lanes& b) {
    return Lanes(a) * b;
}
Lanes operator/(double a, const Lanes& b) {
    return Lanes(a) / b;
}
Lanes max(const Lanes& a, const Lanes& b) {
    return Lanes::max(a, b);
}
Lanes sqrt(const Lanes& a) {
    return Lanes(hn::Sqrt(a.vector()));
}
Lanes exp(const Lanes& a) {
    return Lanes(hn::Exp(Tag(), a.vector()));
}
Lanes log(const Lanes& a) {
    return Lanes(hn::Log(Tag(), a.vector()));
}
double largest(const Lanes& a) {
    return hn::GetLane(hn::MaxOfLanes(Tag(), a.vector()));
}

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
    using Block = std::array<Lanes, CascadeState::kTankBlock / Lanes::kTanks * kVariables>;
    if (room == CascadeState::kTankBlock) {
        return std::make_unique<ExplicitSolver<Kinetics, Block>>(kinetics, Block{}, tolerance);
    }
    return std::make_unique<ExplicitSolver<Kinetics, std::vector<Lanes>>>(
        kinetics, std::vector<Lanes>(room / Lanes::kTanks * kVariables), tolerance);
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
