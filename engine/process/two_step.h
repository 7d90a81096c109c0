#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/conventions.h"
#include "process/model.h"

namespace digestwin {

/// Acidogens turn substrate into VFA, and methanogens turn VFA into methane. Alkalinity only flows.
/// The equations are numbered as in docs/model.md.
class TwoStep {
public:
    enum : std::uint8_t { X1, X2, S1, S2, Z };
    static constexpr std::size_t kStates = 5;

    template <class Number>
    using State = std::array<Number, kStates>;

    static const Model& model();

    explicit TwoStep(const ParameterSet& parameters);

    /// The reaction terms of equations 1 to 5.
    template <class Number>
    [[nodiscard]] Reaction<Number, kStates> react(const State<Number>& x,
                                                  const Number& tFactor) const {
        const Number acidogens = tFactor * x[X1] * mu1(x[S1]);
        const Number methanogens = tFactor * x[X2] * mu2(x[S2]);
        return {.change = {acidogens, methanogens, -k1MgPerG_ * acidogens,
                           k2_ * acidogens - k3_ * methanogens, Number(0.0)},
                .methaneNlPerDay = (k4_ * kNormalLitresPerMmol) * methanogens};
    }

    template <class Number>
    static Number codGPerL(const State<Number>& x) {
        return kCodGPerGBiomass * (x[X1] + x[X2]) + 1e-3 * x[S1] + kCodGPerMmol * x[S2];
    }

    static double vfaOverAlkalinity(const State<double>& x) {
        return kAceticAcidMgPerMmol * x[S2] / (kCaco3MgPerMmolAlkalinity * x[Z]);
    }

    /// The fastest that each population could grow, in 1/d, as its substrate moves from the level
    /// in the tank to the level that it would reach without that population.
    [[nodiscard]] std::array<double, 2> bestGrowth(const State<double>& x,
                                                   const State<double>& upstream,
                                                   double tFactor) const {
        const double incomingVfa =
            upstream[S2] + k2_ / k1MgPerG_ * std::max(0.0, upstream[S1] - x[S1]);
        const double bestVfa =
            std::clamp(std::sqrt(ks2_ / inverseKi_), std::min(x[S2], incomingVfa),
                       std::max(x[S2], incomingVfa));
        return {tFactor * mu1(std::max(x[S1], upstream[S1])), tFactor * mu2(bestVfa)};
    }

private:
    /// Monod, equation 6.
    template <class Number>
    [[nodiscard]] Number mu1(const Number& s1) const {
        return muMax1_ * s1 / (ks1_ + s1);
    }

    /// Haldane, equation 7.
    template <class Number>
    [[nodiscard]] Number mu2(const Number& s2) const {
        return muMax2_ * s2 / (ks2_ + s2 + inverseKi_ * s2 * s2);
    }

    double muMax1_, muMax2_, ks1_, ks2_, inverseKi_, k1MgPerG_, k2_, k3_, k4_;
};

}  // namespace digestwin
