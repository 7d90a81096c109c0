#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "process/solver/cascade.h"

namespace digestwin {

/// The one step controller. It wraps the `do_step` of an Odeint error stepper, because Odeint's own
/// accepts a step that gives NaN, allows negative states, and does not compile on SIMD lanes.
///
/// It divides what is left of a span into equal steps, and keeps to that plan until a step fails
/// or proves far too cautious. So a step need not wait for the error norm of the one before, and no
/// span ends on a wasteful sliver.
template <class Kinetics, class Stepper>
class ControlledSolver {
public:
    using State = Stepper::state_type;
    using Pack = State::value_type;

    /// `shape` is any state of the right size.
    ControlledSolver(const Kinetics& kinetics, const State& shape, double tolerance)
        : cascade_{kinetics, {}}, tolerance_(tolerance), x_(shape), next_(shape), error_(shape) {
        for (std::size_t i = 0; i < kStates; ++i)
            negligible_[i] = std::max(kFloor, Kinetics::model().states[i].trace * tolerance);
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

    /// No state falls below this. At zero, biomass could never regrow; products of it stay normal.
    static constexpr double kFloor = 1e-100;

    static constexpr bool kImplicit = requires { &Stepper::interpolate; };

    /// A squared error norm below which a longer step is worth a new plan. An explicit one must
    /// about double.
    static constexpr double kTooCautious = kImplicit ? 0.2 : 3e-4;

    template <class Visit>
    void forEachPack(const Visit& visit) const {
        for (std::size_t pack = 0; pack < x_.size() / kVariables; ++pack) {
            for (std::size_t variable = 0; variable < kVariables; ++variable) {
                visit(pack * kVariables + variable, pack * Ops::kTanks, variable);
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
        const double from = cascade_.conditions.from;
        const double to = cascade_.conditions.to;
        [[maybe_unused]] auto watched = watch.times.begin();
        double time = from;
        double step = openingStep_;
        double stepsLeft = 0;
        const auto plan = [&](double wanted) {
            stepsLeft = std::ceil((to - time) / wanted);
            step = (to - time) / stepsLeft;
        };
        plan(step);
        for (int attempt = 0; attempt < mostSteps; ++attempt) {
            if (kImplicit && watch.stop.stop_requested()) break;
            stepper.do_step(std::cref(cascade_), x_, time, next_, step, error_);
            const double norm = squaredErrorNorm();
            if (!(norm <= 1)) {
                plan(step * stepFactor(norm));
                continue;
            }
            if constexpr (kImplicit) {
                for (; watched != watch.times.end() && *watched <= time + step; ++watched) {
                    reportAt((*watched - time) / step, stepper, state);
                    watch.reached();
                }
            }
            for (std::size_t i = 0; i < x_.size(); ++i) x_[i] = floored(next_[i], i);
            // Each span opens with a change, so its first step is the guide to the next's.
            if (time == from) openingStep_ = std::sqrt(openingStep_ * step * stepFactor(norm));
            time += step;
            stepsLeft -= 1;
            if (stepsLeft == 0 || time >= to) return true;
            if (norm < kTooCautious && stepsLeft > 1) plan(step * stepFactor(norm));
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
        return index % kVariables < kStates ? Ops::max(value, Pack(kFloor)) : value;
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

    static double stepFactor(double squaredNorm) {
        constexpr float kExponent = -0.5F / (Stepper::error_order_value + 1);
        if (!(squaredNorm < 1e8)) return 0.15;
        return 0.9F * std::pow(static_cast<float>(squaredNorm) + 1e-8F, kExponent);
    }

    Cascade<Kinetics> cascade_;
    double celsius_ = kMissing;
    double tolerance_;
    std::array<double, kStates> negligible_{};
    double openingStep_ = 0.01;
    State x_, next_, error_;
};

}  // namespace digestwin
