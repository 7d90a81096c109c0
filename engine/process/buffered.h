#pragma once

#include "process/chemistry.h"
#include "process/two_step.h"

namespace digestwin {

/// The two-step model with inorganic carbon, ammonia and a pH, which both act on the methanogens.
/// See docs/model.md, and TwoStep for what each member is for.
class Buffered {
public:
    enum : std::uint8_t { X1, X2, S1, S2, Z, C, N };
    static constexpr std::size_t kStates = 7;
    static constexpr std::size_t kGases = 2;
    static constexpr std::size_t kElements = 3;
    static constexpr bool kStiff = false;

    template <class Number>
    using State = std::array<Number, kStates>;

    static const Model& model();

    explicit Buffered(const ParameterSet& parameters);

    void setTemperature(double celsius);

    template <class Number>
    [[nodiscard]] Reaction<Number, kStates, kGases> react(const State<Number>& x,
                                                          const Number& tFactor) const {
        const Species<Number> species = speciesOf(x);
        const auto [change, gas] =
            twoStep_.react(x, tFactor, Number(tFactor * species.phTerm * species.ammoniaTerm));
        const Number methane = (1 / kNormalLitresPerMmol) * gas[Methane];
        const Number stripped =
            kLa_ * (species.co2 - henry_ * co2PressureAtm(species.co2, methane));
        const Number released = -nitrogenPerMgCod_ * change[S1];
        return {.change = {change[X1], change[X2], change[S1], change[S2], released,
                           co2PerAcidogen_ * change[X1] + co2PerMethane_ * methane - stripped,
                           released},
                .gasNlPerDay = {gas[Methane], kNormalLitresPerMmol * stripped}};
    }

    [[nodiscard]] double flowShare(std::size_t state) const { return state <= X2 ? alpha_ : 1; }
    [[nodiscard]] const std::array<State<double>, 3>& contents() const { return contents_; }
    static constexpr const GasContents& gasContents() { return kGasContents; }

    [[nodiscard]] Observation<> observe(const State<double>& x, double tFactor) const;
    [[nodiscard]] std::array<double, 2> bestGrowth(const State<double>& x,
                                                   const State<double>& upstream,
                                                   double tFactor) const;
    [[nodiscard]] std::vector<GrowthTerm> growthTerms(const State<double>& x,
                                                      std::size_t population) const;

private:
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
            balance_.protons<Number>({1e-3 * x[C], 1e-3 * x[N], 1e-3 * x[S2]}, 1e-3 * x[Z]);
        const Number logProtons = log(protons);
        const Number ammonia = balance_.base(1, x[N], protons);
        return {logProtons, x[C] - balance_.base(0, x[C], protons), ammonia,
                phInhibits_ ? phInhibition_(logProtons) : Number(1.0),
                1.0 / (1.0 + inverseKiAmmonia_ * ammonia)};
    }

    /// The smaller root of Bernard's quadratic, in a form that loses no digits.
    template <class Number>
    [[nodiscard]] Number co2PressureAtm(const Number& co2, const Number& methane) const {
        using std::sqrt;
        const Number flushed = (1 / kLa_) * methane;
        const Number excess = co2 - Number(henry_);
        const Number sum = henry_ + co2;
        return 2.0 * co2 /
               (sum + flushed + sqrt(1e-12 + excess * excess + flushed * (flushed + 2.0 * sum)));
    }

    TwoStep twoStep_;
    Equilibria at35_;
    double alpha_, kLa_, nitrogenPerMgCod_, co2PerAcidogen_, co2PerMethane_, inverseKiAmmonia_;
    bool phInhibits_;
    PhInhibition phInhibition_;
    std::array<State<double>, 3> contents_{};
    ChargeBalance<3> balance_{};
    double henry_ = 0;  ///< mmol/L at the total pressure, of 1 atm.
};

}  // namespace digestwin
