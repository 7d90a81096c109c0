#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "process/solver/cascade.h"

namespace digestwin {

/// The one step controller. It wraps the `do_step` of an Odeint error stepper, because Odeint's own
/// accepts a step that gives NaN, allows negative states, and does not compile on SIMD lanes.
///
/// It divides what is left of the day into equal steps, and keeps to that plan until a step fails
/// or proves far too cautious. So a step need not wait for the error norm of the one before, and no
/// day ends on a wasteful sliver.
template <class Kinetics, class Stepper>
class ControlledSolver {
public:
    using State = Stepper::state_type;
    using Pack = State::value_type;

    /// `shape` is any state of the right size.
    ControlledSolver(const Kinetics& kinetics, const State& shape, double tolerance)
        : cascade_{kinetics, {}}, tolerance_(tolerance), x_(shape), next_(shape), error_(shape) {
        for (std::size_t i = 0; i < kStates; ++i) {
            negligible_[i] = Kinetics::model().states[i].biomass ? kFloor : 1e-3 * tolerance;
        }
    }

    bool advance(const DayConditions& conditions, CascadeState& state, int mostSteps) {
        cascade_.day = conditions;
        forEachPack([&](std::size_t index, std::size_t tank, std::size_t variable) {
            x_[index] = variable < kStates ? Ops::load(&state.at(tank, variable)) : Pack(0.0);
        });
        if (!crossDay(mostSteps)) return false;
        forEachPack([&](std::size_t index, std::size_t tank, std::size_t variable) {
            Ops::store(x_[index], &state.at(tank, variable));
        });
        return true;
    }

private:
    using Ops = PackOf<Pack>;
    static constexpr std::size_t kStates = Cascade<Kinetics>::kStates;
    static constexpr std::size_t kVariables = Cascade<Kinetics>::kVariables;

    /// No state falls below this. At zero, biomass could never regrow; products of it stay normal.
    static constexpr double kFloor = 1e-100;

    /// A squared error norm below which the step could be about doubled.
    static constexpr double kTooCautious = 3e-4;

    template <class Visit>
    void forEachPack(const Visit& visit) const {
        for (std::size_t pack = 0; pack < x_.size() / kVariables; ++pack) {
            for (std::size_t variable = 0; variable < kVariables; ++variable) {
                visit(pack * kVariables + variable, pack * Ops::kTanks, variable);
            }
        }
    }

    bool crossDay(int mostSteps) {
        Stepper stepper;  // A local, so that its coefficients and stages can stay in registers.
        double time = 0;
        double step = openingStep_;
        double stepsLeft = 0;
        const auto plan = [&](double wanted) {
            stepsLeft = std::ceil((1 - time) / wanted);
            step = (1 - time) / stepsLeft;
        };
        plan(step);
        for (int attempt = 0; attempt < mostSteps; ++attempt) {
            stepper.do_step(std::cref(cascade_), x_, time, next_, step, error_);
            const double squaredError = squaredErrorNorm();
            if (!(squaredError <= 1)) {
                plan(step * stepFactor(squaredError));
                continue;
            }
            for (std::size_t i = 0; i < x_.size(); ++i) x_[i] = Ops::max(next_[i], Pack(kFloor));
            // Each day opens with a change of feed, so its first step is the guide to the next's.
            if (time == 0) openingStep_ = std::sqrt(openingStep_ * step * stepFactor(squaredError));
            time += step;
            stepsLeft -= 1;
            if (stepsLeft == 0 || time >= 1) return true;
            if (squaredError < kTooCautious && stepsLeft > 1) plan(step * stepFactor(squaredError));
        }
        return false;
    }

    /// A sum of squares, so that NaN and infinity reach the result. Going negative counts as error.
    [[nodiscard]] double squaredErrorNorm() const {
        Pack sum(0.0);
        forEachPack([&](std::size_t index, std::size_t /*tank*/, std::size_t variable) {
            if (variable >= kStates) return;
            const Pack positive = Ops::max(next_[index], Pack(0.0));
            const Pack ratio = (Ops::abs(error_[index]) + (positive - next_[index])) /
                               (negligible_[variable] + tolerance_ * positive);
            sum = sum + ratio * ratio;
        });
        return Ops::sum(sum);
    }

    static double stepFactor(double squaredError) {
        constexpr float kExponent = -0.5F / (Stepper::error_order_value + 1);
        if (!(squaredError < 1e8)) return 0.15;
        return 0.9F * std::pow(static_cast<float>(squaredError) + 1e-8F, kExponent);
    }

    Cascade<Kinetics> cascade_;

    double tolerance_;
    std::array<double, kStates> negligible_{};
    double openingStep_ = 0.01;
    State x_, next_, error_;
};

}  // namespace digestwin
