#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/conventions.h"
#include "process/assays.h"

namespace digestwin {

/// Acidogens turn substrate into VFA, and methanogens turn VFA into methane. Alkalinity only flows.
/// The equations are numbered as in docs/model.md.
///
/// It holds nothing but constants, each a double or SIMD lanes with one for each member of a batch.
template <class Constant>
struct TwoStepRates {
    enum : std::uint8_t { X1, X2, S1, S2, Z };
    static constexpr std::size_t kStates = 5;
    static constexpr std::size_t kGases = 1;

    template <class Number>
    using State = std::array<Number, kStates>;

    Constant muMax1, muMax2, ks1, ks2, inverseKi, k1MgPerG, k2, k3, methaneNlPerG;

    /// The reaction terms of equations 1 to 5.
    template <class Number>
    [[nodiscard]] Reaction<Number, kStates, kGases> react(const State<Number>& x,
                                                          const Number& tFactor) const {
        return react(x, tFactor, tFactor);
    }

    /// With a factor of its own for each population's growth.
    template <class Number, std::size_t States>
    [[nodiscard]] Reaction<Number, kStates, kGases> react(const std::array<Number, States>& x,
                                                          const Number& first,
                                                          const Number& second) const {
        const Number acidogens = first * x[X1] * mu1(x[S1]);
        const Number methanogens = second * x[X2] * mu2(x[S2]);
        return {.change = {acidogens, methanogens, -k1MgPerG * acidogens,
                           k2 * acidogens - k3 * methanogens, Number(0.0)},
                .gasNlPerDay = {methaneNlPerG * methanogens}};
    }

    /// How fast a state is carried along, as a share of the dilution.
    static constexpr double flowShare(std::size_t /*state*/) { return 1; }

    template <class Number>
    static Solutes<Number> solutes(const State<Number>& x) {
        return {x[S2], x[Z]};
    }

    /// The fastest that each population could grow, in 1/d, as its substrate moves from the level
    /// in the tank to the level that it would reach without that population.
    template <std::size_t States>
    [[nodiscard]] std::array<double, 2> bestGrowth(const std::array<double, States>& x,
                                                   const std::array<double, States>& upstream,
                                                   double tFactor) const {
        const double incomingVfa =
            upstream[S2] + k2 / k1MgPerG * std::max(0.0, upstream[S1] - x[S1]);
        const double bestVfa = std::clamp(std::sqrt(ks2 / inverseKi), std::min(x[S2], incomingVfa),
                                          std::max(x[S2], incomingVfa));
        return {tFactor * mu1(std::max(x[S1], upstream[S1])), tFactor * mu2(bestVfa)};
    }

    /// Apart from the temperature and a toxin.
    template <std::size_t States>
    [[nodiscard]] std::vector<GrowthTerm> growthTerms(const std::array<double, States>& x,
                                                      std::size_t population) const {
        if (population == 0) return {{"lack of substrate", x[S1] / (ks1 + x[S1])}};
        return {{"lack of VFA", x[S2] / (ks2 + x[S2])},
                {"excess of VFA", (ks2 + x[S2]) / (ks2 + x[S2] + inverseKi * x[S2] * x[S2])}};
    }

private:
    /// Monod, equation 6.
    template <class Number>
    [[nodiscard]] Number mu1(const Number& s1) const {
        return muMax1 * s1 / (ks1 + s1);
    }

    /// Haldane, equation 7.
    template <class Number>
    [[nodiscard]] Number mu2(const Number& s2) const {
        return muMax2 * s2 / (ks2 + s2 + inverseKi * s2 * s2);
    }
};

class TwoStep : public TwoStepRates<double> {
public:
    template <class Constant>
    using Rates = TwoStepRates<Constant>;

    static constexpr std::size_t kElements = 1;
    static constexpr bool kStiff = false;
    static constexpr bool kLastOnlyFlows = true;  ///< No reaction changes the last state.

    /// Without what a cascade adds, for a model that builds on this one.
    static Model reactions();
    static const Model& model();

    explicit TwoStep(const ParameterSet& parameters);

    /// Here only T_factor acts.
    void setTemperature(double /*celsius*/) {}

    /// For each Element, the g/L in one unit of each state.
    static constexpr std::array<State<double>, 1> contents() {
        return {{{kCodGPerGBiomass, kCodGPerGBiomass, 1e-3, kCodGPerMmol, 0}}};
    }

    static constexpr const GasContents& gasContents() { return kGasContents; }

    static Observation<> observe(const State<double>& x, double /*tFactor*/) {
        return {x[S2], x[Z]};
    }
};

}  // namespace digestwin
