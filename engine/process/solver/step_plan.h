#pragma once

#include <cmath>

namespace digestwin {

inline constexpr double kFirstStepDays = 0.01;

template <class Stepper>
inline constexpr bool kImplicit = requires { &Stepper::interpolate; };

/// The one step controller, for the `do_step` of an Odeint error stepper. Odeint's own accepts a
/// step that gives NaN, allows negative states, and does not compile on SIMD lanes.
///
/// It divides what is left of a span into equal steps, and keeps to that plan until a step fails
/// or proves far too cautious. So a step need not wait for the error norm of the one before, and no
/// span ends on a wasteful sliver.
template <class Stepper>
class StepPlan {
public:
    /// `openingStep` is kept up to date for the next span.
    StepPlan(double from, double to, double& openingStep)
        : from_(from), to_(to), time_(from), openingStep_(&openingStep) {
        plan(openingStep);
    }

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] double step() const { return step_; }

    /// If not, it plans shorter steps.
    bool accepts(double squaredNorm) {
        if (squaredNorm <= 1) return true;
        plan(step_ * stepFactor(squaredNorm));
        return false;
    }

    /// After a step that was accepted. False at the end of the span.
    bool moveOn(double squaredNorm) {
        // Each span opens with a change, so its first step is the guide to the next's.
        if (time_ == from_)
            *openingStep_ = std::sqrt(*openingStep_ * step_ * stepFactor(squaredNorm));
        time_ += step_;
        stepsLeft_ -= 1;
        if (stepsLeft_ == 0 || time_ >= to_) return false;
        if (squaredNorm < kTooCautious && stepsLeft_ > 1) plan(step_ * stepFactor(squaredNorm));
        return true;
    }

private:
    /// A squared error norm below which a longer step is worth a new plan. An explicit one must
    /// about double.
    static constexpr double kTooCautious = kImplicit<Stepper> ? 0.2 : 3e-4;

    static double stepFactor(double squaredNorm) {
        constexpr float kExponent = -0.5F / (Stepper::error_order_value + 1);
        if (!(squaredNorm < 1e8)) return 0.15;
        return 0.9F * std::pow(static_cast<float>(squaredNorm) + 1e-8F, kExponent);
    }

    void plan(double wanted) {
        stepsLeft_ = std::ceil((to_ - time_) / wanted);
        step_ = (to_ - time_) / stepsLeft_;
    }

    double from_, to_, time_;
    double step_ = 0;
    double stepsLeft_ = 0;
    double* openingStep_;
};

}  // namespace digestwin
