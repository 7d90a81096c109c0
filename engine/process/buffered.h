#pragma once

#include "process/chemistry.h"
#include "process/two_step.h"

namespace digestwin {

/// The two-step model with inorganic carbon, ammonia and a pH, which both act on the methanogens.
/// See docs/model.md, and TwoStep for what each member is for.
template <class Constant>
struct BufferedRates {
    enum : std::uint8_t { X1, X2, S1, S2, Z, C, N };
    static constexpr std::size_t kStates = 7;
    static constexpr std::size_t kGases = 2;

    template <class Number>
    using State = std::array<Number, kStates>;

    TwoStepRates<Constant> twoStep;
    Constant alpha, kLa, nitrogenPerMgCod, co2PerAcidogen, co2PerMethane, inverseKiAmmonia;
    HillTerm<Constant> phInhibition;
    ChargeBalance<3, Constant> balance;
    Constant henry;  ///< mmol/L at the total pressure, of 1 atm.

    template <class Number>
    [[nodiscard]] Reaction<Number, kStates, kGases> react(const State<Number>& x,
                                                          const Number& tFactor) const {
        const Species<Number> species = speciesOf(x);
        const auto [change, gas] =
            twoStep.react(x, tFactor, Number(tFactor * species.phTerm * species.ammoniaTerm));
        const Number methane = (1 / kNormalLitresPerMmol) * gas[Methane];
        const Number stripped = kLa * (species.co2 - henry * co2PressureAtm(species.co2, methane));
        const Number released = -nitrogenPerMgCod * change[S1];
        return {
            .change = {change[X1], change[X2], change[S1], change[S2], released,
                       co2PerAcidogen * change[X1] + co2PerMethane * methane - stripped, released},
            .gasNlPerDay = {gas[Methane], kNormalLitresPerMmol * stripped}};
    }

    [[nodiscard]] Constant flowShare(std::size_t state) const {
        return state <= X2 ? alpha : Constant(1.0);
    }

    template <class Number>
    [[nodiscard]] Solutes<Number> solutes(const State<Number>& x) const {
        return solutes(x, speciesOf(x));
    }

protected:
    template <class Number>
    struct Species {
        Number logProtons;
        Number co2;      ///< mmol/L
        Number ammonia;  ///< mmol/L
        Number phTerm;
        Number ammoniaTerm;
    };

    template <class Number>
    [[nodiscard]] Species<Number> speciesOf(const State<Number>& x) const {
        using std::log;
        const auto protons =
            balance.template protons<Number>({1e-3 * x[C], 1e-3 * x[N], 1e-3 * x[S2]}, 1e-3 * x[Z]);
        const Number logProtons = log(protons);
        const Number ammonia = balance.base(1, x[N], protons);
        return {logProtons, x[C] - balance.base(0, x[C], protons), ammonia,
                phInhibition(logProtons), 1.0 / (1.0 + inverseKiAmmonia * ammonia)};
    }

    template <class Number>
    static Solutes<Number> solutes(const State<Number>& x, const Species<Number>& species) {
        return {x[S2], x[Z], -std::numbers::log10e * species.logProtons, x[N], species.ammonia};
    }

    /// The smaller root of Bernard's quadratic, in a form that loses no digits.
    template <class Number>
    [[nodiscard]] Number co2PressureAtm(const Number& co2, const Number& methane) const {
        using std::sqrt;
        const Number flushed = (1 / kLa) * methane;
        const Number excess = co2 - Number(henry);
        const Number sum = henry + co2;
        return 2.0 * co2 /
               (sum + flushed + sqrt(1e-12 + excess * excess + flushed * (flushed + 2.0 * sum)));
    }
};

class Buffered : public BufferedRates<double> {
public:
    template <class Constant>
    using Rates = BufferedRates<Constant>;

    static constexpr std::size_t kElements = 3;
    static constexpr bool kStiff = false;
    static constexpr bool kLastOnlyFlows = false;

    static const Model& model();

    explicit Buffered(const ParameterSet& parameters);

    void setTemperature(double celsius);

    [[nodiscard]] const std::array<State<double>, 3>& contents() const { return contents_; }
    static constexpr const GasContents& gasContents() { return kGasContents; }

    [[nodiscard]] Observation<> observe(const State<double>& x, double tFactor) const;
    [[nodiscard]] std::array<double, 2> bestGrowth(const State<double>& x,
                                                   const State<double>& upstream,
                                                   double tFactor) const;
    [[nodiscard]] std::vector<GrowthTerm> growthTerms(const State<double>& x,
                                                      std::size_t population) const;

private:
    Equilibria at35_;
    std::array<State<double>, 3> contents_{};
};

}  // namespace digestwin
