#pragma once

#include <algorithm>
#include <memory>

#include "process/integrate.h"
#include "process/solver/span_solver.h"

namespace digestwin {

/// Solves each span explicitly if it can, and implicitly if it must.
class SwitchingSolver {
public:
    SwitchingSolver(const AnyKinetics& kinetics, const CascadeState& shape,
                    const SolverOptions& options)
        : explicit_(makeExplicitSolver(kinetics, shape, options.relativeTolerance)),
          implicit_(makeImplicitSolver(kinetics, shape, options.relativeTolerance)),
          options_(options) {}

    [[nodiscard]] bool alwaysImplicit() const { return !explicit_; }
    [[nodiscard]] bool wasImplicit() const { return wasImplicit_; }
    [[nodiscard]] std::size_t hardestState() const { return implicit_->hardestState(); }

    bool advance(const Conditions& conditions, CascadeState& state, const Watch& watch) {
        constexpr int kLongestWait = 32;
        wasImplicit_ = false;
        if (alwaysImplicit() || spansToRetry_ > 0) {
            spansToRetry_ = std::max(0, spansToRetry_ - 1);
        } else if (explicit_->advance(conditions, state, options_.mostExplicitSteps, watch)) {
            nextWait_ = 0;
            return true;
        } else {
            spansToRetry_ = nextWait_;
            nextWait_ = std::min(2 * nextWait_ + 1, kLongestWait);
        }
        wasImplicit_ = true;
        return implicit_->advance(conditions, state, options_.mostImplicitSteps, watch);
    }

private:
    std::unique_ptr<SpanSolver> explicit_;
    std::unique_ptr<SpanSolver> implicit_;
    SolverOptions options_;
    int spansToRetry_ = 0;
    int nextWait_ = 0;
    bool wasImplicit_ = false;
};

}  // namespace digestwin
