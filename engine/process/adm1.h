#pragma once

#include "process/chemistry.h"
#include "process/model.h"

namespace digestwin {

/// The IWA's Anaerobic Digestion Model No. 1, in the BSM2 form of Rosen and Jeppsson (2006), with
/// an algebraic pH. States are in kg COD/m3, or else kmol/m3. See TwoStep for what each member is
/// for.
class Adm1 {
public:
    // clang-format off
    enum : std::uint8_t {
        Ssu, Saa, Sfa, Sva, Sbu, Spro, Sac, Sh2, Sch4, Sic, Sin, Si, Xc, Xch, Xpr, Xli,
        Xsu, Xaa, Xfa, Xc4, Xpro, Xac, Xh2, Xi, Scat, San, GasH2, GasCh4, GasCo2
    };
    // clang-format on
    static constexpr std::size_t kStates = 29;
    static constexpr std::size_t kGases = 3;
    static constexpr std::size_t kElements = 3;
    static constexpr std::size_t kDetails = 14;
    static constexpr bool kStiff = true;

    template <class Number>
    using State = std::array<Number, kStates>;

    static const Model& model();

    explicit Adm1(const ParameterSet& parameters);

    void setTemperature(double celsius);

    template <class Number>
    [[nodiscard]] Reaction<Number, kStates, kGases> react(const State<Number>& x,
                                                          const Number& tFactor) const {
        const Number protons = protonsOf(x);
        const std::array<Number, kProcesses> rates = processRates(x, protons, tFactor);
        Reaction<Number, kStates, kGases> reaction;
        auto yield = yields_.begin();
        for (std::size_t state = 0; state < kStates; ++state) {
            Number sum(0.0);
            for (; yield->state == state; ++yield) sum += yield->amount * rates[yield->process];
            reaction.change[state] = sum;
        }

        const Number vented = ventedPerDay(x);
        const std::array<Number, kGases> dissolved{
            x[Sch4], x[Sic] - balance_.base(0, x[Sic], protons), x[Sh2]};
        for (std::size_t gas = 0; gas < kGases; ++gas) {
            const auto [liquid, headspace, perKmol] = kPhases[gas];
            const Number transfer = kLa_ * (dissolved[gas] - solubility_[gas] * x[headspace]);
            const Number leaving = vented * x[headspace];
            reaction.change[liquid] -= transfer;
            reaction.change[headspace] = (1 / headspace_) * (transfer - leaving);
            reaction.gasNlPerDay[gas] = (1000 * kNormalLitresPerMmol / perKmol) * leaving;
        }
        return reaction;
    }

    static constexpr double flowShare(std::size_t state) { return state < GasH2 ? 1 : 0; }
    [[nodiscard]] const std::array<State<double>, 3>& contents() const { return contents_; }
    [[nodiscard]] const GasContents& gasContents() const { return gasContents_; }

    [[nodiscard]] Observation<kDetails> observe(const State<double>& x, double tFactor) const;
    [[nodiscard]] auto solutes(const State<double>& x) const { return observe(x, 1); }
    [[nodiscard]] std::array<double, 2> bestGrowth(const State<double>& x,
                                                   const State<double>& upstream,
                                                   double tFactor) const;
    [[nodiscard]] std::vector<GrowthTerm> growthTerms(const State<double>& x,
                                                      std::size_t population) const;

private:
    // Four steps of first order, eight uptakes in the order of their substrates, and seven decays.
    static constexpr std::size_t kFirstUptake = 4;
    static constexpr std::size_t kUptakes = 8;
    static constexpr std::size_t kFirstDecay = 12;
    static constexpr std::size_t kProcesses = 19;
    static constexpr std::array<std::size_t, kUptakes> kEaters{Xsu, Xaa,  Xfa, Xc4,
                                                               Xc4, Xpro, Xac, Xh2};

    /// The kg COD in a kmol of valerate, butyrate, propionate and acetate.
    static constexpr std::array<double, 4> kAcidCod{208, 160, 112, 64};

    struct Phases {
        std::size_t liquid;
        std::size_t headspace;
        double perKmol;
    };
    static constexpr std::array<Phases, kGases> kPhases{
        {{Sch4, GasCh4, 64}, {Sic, GasCo2, 1}, {Sh2, GasH2, 16}}};

    /// An entry of the Petersen matrix that is not zero.
    struct Yield {
        std::size_t state;
        std::size_t process;
        double amount;
    };

    template <class Number>
    [[nodiscard]] Number protonsOf(const State<Number>& x) const {
        std::array<Number, 6> totals{x[Sic], x[Sin]};
        for (std::size_t acid = 0; acid < 4; ++acid)
            totals[2 + acid] = (1 / kAcidCod[acid]) * x[Sva + acid];
        return balance_.protons<Number>(totals, x[Scat] - x[San] + x[Sin]);
    }

    template <class Number>
    [[nodiscard]] Number pressureBar(const State<Number>& x) const {
        return vapourBar_ +
               barPerKmol_ * ((1.0 / 64) * x[GasCh4] + x[GasCo2] + (1.0 / 16) * x[GasH2]);
    }

    /// In m3 of headspace for each m3 of liquid.
    template <class Number>
    [[nodiscard]] Number ventedPerDay(const State<Number>& x) const {
        using std::max;
        return max(Number(ventRate_ * (pressureBar(x) - ambientBar_)), Number(0.0));
    }

    template <class Number>
    static Number saturation(const Number& amount, double half) {
        return amount / (half + amount);
    }

    template <class Number>
    static Number inhibition(const Number& amount, double half) {
        return half / (half + amount);
    }

    template <class Number>
    [[nodiscard]] std::array<Number, kProcesses> processRates(const State<Number>& x,
                                                              const Number& protons,
                                                              const Number& tFactor) const {
        using std::log;
        const Number logProtons = log(protons);
        const Number nourished = tFactor * saturation(x[Sin], nitrogenHalf_);
        const Number bacteria = nourished * phBacteria_(logProtons);
        const Number c4 =
            bacteria * inhibition(x[Sh2], hydrogenHalves_[1]) / (1e-6 + x[Sva] + x[Sbu]);
        const std::array<Number, kUptakes> paces{
            bacteria,
            bacteria,
            bacteria * inhibition(x[Sh2], hydrogenHalves_[0]),
            c4 * x[Sva],
            c4 * x[Sbu],
            bacteria * inhibition(x[Sh2], hydrogenHalves_[2]),
            nourished * phAcetate_(logProtons) *
                inhibition(balance_.base(1, x[Sin], protons), ammoniaHalf_),
            nourished * phHydrogen_(logProtons)};

        std::array<Number, kProcesses> rates;
        for (std::size_t i = 0; i < kFirstUptake; ++i) rates[i] = tFactor * x[Xc + i];
        for (std::size_t i = 0; i < kUptakes; ++i)
            rates[kFirstUptake + i] = saturation(x[i], halves_[i]) * x[kEaters[i]] * paces[i];
        for (std::size_t i = 0; i < kProcesses - kFirstDecay; ++i)
            rates[kFirstDecay + i] = tFactor * x[Xsu + i];
        // BSM2 lets a process take up carbon or nitrogen that is no longer there.
        for (const auto& [state, processes] : takers_) {
            if (processes.empty()) continue;
            const Number left = saturation(x[state], 1e-9);
            for (const std::size_t process : processes) rates[process] *= left;
        }
        return rates;
    }

    void setContents(const ParameterSet& parameters);
    void setYields(const ParameterSet& parameters);
    void keepYields(std::array<State<double>, kProcesses>& matrix,
                    const std::array<double, kProcesses>& constants);

    std::vector<Yield> yields_;  ///< By state, times their rate constants, and then a sentinel.
    std::array<std::pair<std::size_t, std::vector<std::size_t>>, 2> takers_{{{Sic, {}}, {Sin, {}}}};
    std::array<State<double>, 3> contents_{};
    GasContents gasContents_ = kGasContents;
    std::array<double, kUptakes> halves_{};
    std::array<double, 3> hydrogenHalves_;  ///< For the LCFA, C4 and propionate degraders.
    std::array<double, 2> fastestGrowth_{}, decays_{};  ///< Of the populations that are audited.
    double nitrogenHalf_, ammoniaHalf_;
    PhInhibition phBacteria_, phAcetate_, phHydrogen_;
    double kLa_, headspace_, ventRate_, ambientBar_, tankM3_;

    ChargeBalance<6> balance_{};
    std::array<double, kGases> solubility_{};  ///< Dissolved over headspace, at equilibrium.
    double barPerKmol_ = 0;
    double vapourBar_ = 0;
};

}  // namespace digestwin
