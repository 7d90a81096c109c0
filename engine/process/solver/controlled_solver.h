#pragma once

#include <algorithm>
#include <functional>

#include "process/solver/cascade.h"
#include "process/solver/step_plan.h"

namespace digestwin {

/// Carries one cascade through a span with an Odeint error stepper.
template <class Kinetics, class Stepper>
class ControlledSolver {
public:
    using State = Stepper::state_type;
    using Pack = State::value_type;

    /// `shape` is any state of the right size.
    ControlledSolver(const Kinetics& kinetics, const State& shape, double tolerance)
        : cascade_{kinetics, {}}, tolerance_(tolerance), x_(shape), next_(shape), error_(shape) {
        for (std::size_t i = 0; i < kStates; ++i)
            negligible_[i] = std::max(kLeastState, Kinetics::model().states[i].trace * tolerance);
    }

    bool advance(const Conditions& conditions, CascadeState& state, int mostSteps,
                 const Watch& watch) {
        if (conditions.celsius != celsius_)
            cascade_.kinetics.setTemperature(celsius_ = conditions.celsius);
        cascade_.conditions = conditions;
        forEachPack([&](std::size_t index, std::size_t tank, std::size_t variable) {
            x_[index] = variable < kStates ? Ops::load(&state.at(tank, variable)) : Pack(0.0);
        });
        if (!cross(state, mostSteps, watch)) return false;
        store(x_, state);
        return true;
    }

    [[nodiscard]] std::size_t hardestState() const {
        std::array<double, kStates> errors{};
        forEachPack([&](std::size_t index, std::size_t /*tank*/, std::size_t variable) {
            if (variable < kStates) errors[variable] += Ops::sum(squaredError(index, variable));
        });
        return std::ranges::max_element(errors) - errors.begin();
    }

private:
    using Ops = PackOf<Pack>;
    static constexpr std::size_t kStates = Cascade<Kinetics>::kStates;
    static constexpr std::size_t kVariables = Cascade<Kinetics>::kVariables;

    template <class Visit>
    void forEachPack(const Visit& visit) const {
        for (std::size_t pack = 0; pack < x_.size() / kVariables; ++pack) {
            for (std::size_t variable = 0; variable < kVariables; ++variable) {
                visit(pack * kVariables + variable, pack * Ops::kWidth, variable);
            }
        }
    }

    void store(const State& x, CascadeState& state) const {
        forEachPack([&](std::size_t index, std::size_t tank, std::size_t variable) {
            Ops::store(x[index], &state.at(tank, variable));
        });
    }

    bool cross(CascadeState& state, int mostSteps, const Watch& watch) {
        Stepper stepper;  // A local, so that its coefficients and stages can stay in registers.
        [[maybe_unused]] auto watched = watch.times.begin();
        StepPlan<Stepper> plan(cascade_.conditions.from, cascade_.conditions.to, openingStep_);
        for (int attempt = 0; attempt < mostSteps; ++attempt) {
            if (kImplicit<Stepper> && watch.stop.stop_requested()) break;
            stepper.do_step(std::cref(cascade_), x_, plan.time(), next_, plan.step(), error_);
            const double norm = squaredErrorNorm();
            if (!plan.accepts(norm)) continue;
            if constexpr (kImplicit<Stepper>) {
                const double end = plan.time() + plan.step();
                for (; watched != watch.times.end() && *watched <= end; ++watched) {
                    reportAt((*watched - plan.time()) / plan.step(), stepper, state);
                    watch.reached();
                }
            }
            for (std::size_t i = 0; i < x_.size(); ++i) x_[i] = floored(next_[i], i);
            if (!plan.moveOn(norm)) return true;
        }
        return false;
    }

    /// Gives the state at a share of the last step, and sets the meters back by what it reports.
    void reportAt(double share, const Stepper& stepper, CascadeState& state) {
        stepper.interpolate(x_, next_, share, error_);
        for (std::size_t i = 0; i < x_.size(); ++i) {
            error_[i] = floored(error_[i], i);
            if (i % kVariables < kStates) continue;
            x_[i] -= error_[i];
            next_[i] -= error_[i];
        }
        store(error_, state);
    }

    static Pack floored(const Pack& value, std::size_t index) {
        return index % kVariables < kStates ? Ops::max(value, Pack(kLeastState)) : value;
    }

    /// Going negative counts as error.
    [[nodiscard]] Pack squaredError(std::size_t index, std::size_t variable) const {
        const Pack positive = Ops::max(next_[index], Pack(0.0));
        const Pack ratio = (Ops::abs(error_[index]) + (positive - next_[index])) /
                           (negligible_[variable] + tolerance_ * positive);
        return ratio * ratio;
    }

    /// A sum of squares, so that NaN and infinity reach the result.
    [[nodiscard]] double squaredErrorNorm() const {
        Pack sum(0.0);
        forEachPack([&](std::size_t index, std::size_t /*tank*/, std::size_t variable) {
            if (variable < kStates) sum = sum + squaredError(index, variable);
        });
        return Ops::sum(sum);
    }

    Cascade<Kinetics> cascade_;
    double celsius_ = kMissing;
    double tolerance_;
    std::array<double, kStates> negligible_{};
    double openingStep_ = kFirstStepDays;
    State x_, next_, error_;
};

}  // namespace digestwin
