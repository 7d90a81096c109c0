#include "process/adm1.h"

#include <numeric>

namespace digestwin {
namespace {

constexpr std::array kUptakeNames{"su", "aa", "fa", "c4", "c4", "pro", "ac", "h2"};
constexpr std::array kBiomassNames{"su", "aa", "fa", "c4", "pro", "ac", "h2"};

/// The volume for which BSM2 states k_p.
constexpr double kBenchmarkM3 = 3400;

PhInhibition phInhibitionOf(const ParameterSet& parameters, const std::string& group) {
    return {parameters["pH_LL_" + group], parameters["pH_UL_" + group]};
}

}  // namespace

Adm1::Adm1(const ParameterSet& parameters)
    : hydrogenHalves_{parameters["K_I_h2_fa"], parameters["K_I_h2_c4"], parameters["K_I_h2_pro"]},
      nitrogenHalf_(parameters["K_S_IN"]),
      ammoniaHalf_(parameters["K_I_nh3"]),
      phBacteria_(phInhibitionOf(parameters, "aa")),
      phAcetate_(phInhibitionOf(parameters, "ac")),
      phHydrogen_(phInhibitionOf(parameters, "h2")),
      kLa_(parameters["k_L_a"]),
      headspace_(parameters["headspace"]),
      ventRate_(parameters["k_p"] / kBenchmarkM3),
      ambientBar_(parameters["p_atm"]),
      tankM3_(parameters["volume"] / parameters["tanks"]) {
    for (std::size_t i = 0; i < kUptakes; ++i)
        halves_[i] = parameters[std::string("K_S_") + kUptakeNames[i]];
    setContents(parameters);
    setYields(parameters);
}

void Adm1::setContents(const ParameterSet& parameters) {
    auto& [cod, carbon, nitrogen] = contents_;
    cod.fill(1);
    for (const std::size_t state : {Sic, Sin, Scat, San}) cod[state] = 0;
    const auto set = [&](State<double>& element, const char* key,
                         std::initializer_list<std::size_t> states) {
        for (const std::size_t state : states) element[state] = parameters[key];
    };
    for (const auto& [key, state] :
         std::initializer_list<std::pair<const char*, std::size_t>>{{"C_su", Ssu},
                                                                    {"C_aa", Saa},
                                                                    {"C_fa", Sfa},
                                                                    {"C_va", Sva},
                                                                    {"C_bu", Sbu},
                                                                    {"C_pro", Spro},
                                                                    {"C_ac", Sac},
                                                                    {"C_ch4", Sch4},
                                                                    {"C_sI", Si},
                                                                    {"C_xc", Xc},
                                                                    {"C_ch", Xch},
                                                                    {"C_pr", Xpr},
                                                                    {"C_li", Xli},
                                                                    {"C_xI", Xi}})
        set(carbon, key, {state});
    set(carbon, "C_bac", {Xsu, Xaa, Xfa, Xc4, Xpro, Xac, Xh2});
    set(nitrogen, "N_bac", {Xsu, Xaa, Xfa, Xc4, Xpro, Xac, Xh2});
    set(nitrogen, "N_aa", {Saa, Xpr});
    set(nitrogen, "N_I", {Si, Xi});
    set(nitrogen, "N_xc", {Xc});
    carbon[Sic] = nitrogen[Sin] = 1;
    gasContents_[Carbon][Methane] *= carbon[Sch4] * kPhases[Methane].perKmol;  // BSM2 rounds it.
    for (double& content : carbon) content *= kCarbonMgPerMmol;
    for (double& content : nitrogen) content *= kNitrogenMgPerMmol;
    for (State<double>& element : contents_) {
        for (const Phases& gas : kPhases) element[gas.headspace] = headspace_ * element[gas.liquid];
    }
}

void Adm1::setYields(const ParameterSet& parameters) {
    using Products = std::vector<std::pair<std::size_t, double>>;
    std::array<State<double>, kProcesses> matrix{};
    std::array<double, kProcesses> constants{};
    // The products' shares are scaled to add up, so that no setting loses COD.
    const auto convert = [&](std::size_t process, std::size_t from, const Products& products,
                             double share) {
        double sum = 0;
        for (const auto& product : products) sum += product.second;
        matrix[process][from] = -1;
        for (const auto& [state, part] : products) matrix[process][state] += share * part / sum;
    };
    const auto f = [&](const char* name) { return parameters[std::string("f_") + name]; };

    convert(0, Xc,
            {{Si, f("sI_xc")},
             {Xi, f("xI_xc")},
             {Xch, f("ch_xc")},
             {Xpr, f("pr_xc")},
             {Xli, f("li_xc")}},
            1);
    convert(1, Xch, {{Ssu, 1}}, 1);
    convert(2, Xpr, {{Saa, 1}}, 1);
    convert(3, Xli, {{Sfa, f("fa_li")}, {Ssu, 1 - f("fa_li")}}, 1);
    std::ranges::transform(std::array{"k_dis", "k_hyd_ch", "k_hyd_pr", "k_hyd_li"},
                           constants.begin(), [&](const char* key) { return parameters[key]; });

    const std::array<Products, kUptakes> products{
        {{{Sh2, f("h2_su")}, {Sbu, f("bu_su")}, {Spro, f("pro_su")}, {Sac, f("ac_su")}},
         {{Sh2, f("h2_aa")},
          {Sva, f("va_aa")},
          {Sbu, f("bu_aa")},
          {Spro, f("pro_aa")},
          {Sac, f("ac_aa")}},
         {{Sh2, 0.3}, {Sac, 0.7}},
         {{Sh2, 0.15}, {Spro, 0.54}, {Sac, 0.31}},
         {{Sh2, 0.2}, {Sac, 0.8}},
         {{Sh2, 0.43}, {Sac, 0.57}},
         {{Sch4, 1}},
         {{Sch4, 1}}}};
    for (std::size_t i = 0; i < kUptakes; ++i) {
        const std::size_t process = kFirstUptake + i;
        const double yield = parameters[std::string("Y_") + kUptakeNames[i]];
        convert(process, i, products[i], 1 - yield);
        matrix[process][kEaters[i]] = yield;
        constants[process] = parameters[std::string("k_m_") + kUptakeNames[i]] *
                             (i >= Sac ? 1 - parameters["toxicity"] : 1);
    }
    for (std::size_t i = 0; i < kBiomassNames.size(); ++i) {
        convert(kFirstDecay + i, Xsu + i, {{Xc, 1}}, 1);
        constants[kFirstDecay + i] = parameters[std::string("k_dec_X_") + kBiomassNames[i]];
    }
    for (std::size_t i = 0; i < fastestGrowth_.size(); ++i) {
        fastestGrowth_[i] =
            constants[kFirstUptake + Spro + i] * matrix[kFirstUptake + Spro + i][Xpro + i];
        decays_[i] = constants[kFirstDecay + Xpro - Xsu + i];
    }

    keepYields(matrix, constants);
}

void Adm1::keepYields(std::array<State<double>, kProcesses>& matrix,
                      const std::array<double, kProcesses>& constants) {
    // The inorganic states close the balances of carbon and nitrogen.
    for (auto& [state, processes] : takers_) {
        const State<double>& content = contents_[state == Sic ? Carbon : Nitrogen];
        for (std::size_t process = 0; process < kProcesses; ++process) {
            double& own = matrix[process][state];
            own =
                -std::inner_product(content.begin(), content.end(), matrix[process].begin(), 0.0) /
                content[state];
            if (std::abs(own) < 1e-15) own = 0;
            const bool uptake = process >= kFirstUptake && process < kFirstDecay;
            if (own < 0 && (!uptake || state == Sic)) processes.push_back(process);
        }
    }
    for (std::size_t state = 0; state < kStates; ++state) {
        for (std::size_t process = 0; process < kProcesses; ++process) {
            if (matrix[process][state] != 0)
                yields_.push_back({state, process, constants[process] * matrix[process][state]});
        }
    }
    yields_.push_back({kStates, 0, 0});
}

void Adm1::setTemperature(double celsius) {
    const double kelvin = kZeroCelsius + celsius;
    const Equilibria now = Equilibria().at(celsius);
    balance_ = {{now.carbonicAcid, now.ammonium, 1.3803842646e-5, 1.5135612484e-5, 1.3182567386e-5,
                 1.7378008287e-5},
                now.water};
    barPerKmol_ = 0.083145 * kelvin;
    solubility_ = {now.methane * barPerKmol_, now.carbonDioxide * barPerKmol_,
                   now.hydrogen * barPerKmol_};
    vapourBar_ = 0.0313 * std::exp(5290 * (1 / 298.15 - 1 / kelvin));
}

Observation<Adm1::kDetails> Adm1::observe(const State<double>& x, double /*tFactor*/) const {
    const double protons = protonsOf(x);
    const auto ion = [&](std::size_t acid) {
        return balance_.base(2 + acid, x[Sva + acid], protons);
    };
    const auto partialBar = [&](Gas gas) {
        return barPerKmol_ * x[kPhases[gas].headspace] / kPhases[gas].perKmol;
    };
    const double bicarbonate = balance_.base(0, x[Sic], protons);
    const double ammonia = balance_.base(1, x[Sin], protons);
    double vfa = 0;
    for (std::size_t acid = 0; acid < kAcidCod.size(); ++acid)
        vfa += x[Sva + acid] / kAcidCod[acid];
    return {1000 * vfa,
            1000 * std::max(0.0, x[Scat] - x[San] + x[Sin]),
            -std::log10(protons),
            1000 * x[Sin],
            1000 * ammonia,
            partialBar(CarbonDioxide),
            {ventedPerDay(x) * tankM3_ * pressureBar(x) / ambientBar_, pressureBar(x),
             partialBar(Hydrogen), partialBar(Methane), partialBar(CarbonDioxide), protons, ion(0),
             ion(1), ion(2), ion(3), bicarbonate, x[Sic] - bicarbonate, ammonia, x[Sin] - ammonia}};
}

std::vector<GrowthTerm> Adm1::growthTerms(const State<double>& x, std::size_t population) const {
    const double protons = protonsOf(x);
    const GrowthTerm nitrogen{"lack of nitrogen", saturation(x[Sin], nitrogenHalf_)};
    if (population == 0) {
        return {{"lack of propionate", saturation(x[Spro], halves_[Spro])},
                {"hydrogen", inhibition(x[Sh2], hydrogenHalves_[2])},
                {"low pH", phBacteria_(std::log(protons))},
                nitrogen};
    }
    return {{"lack of acetate", saturation(x[Sac], halves_[Sac])},
            {"free ammonia", inhibition(balance_.base(1, x[Sin], protons), ammoniaHalf_)},
            {"low pH", phAcetate_(std::log(protons))},
            nitrogen};
}

// Without a population its substrate would pile up, so the first term does not count.
std::array<double, 2> Adm1::bestGrowth(const State<double>& x, const State<double>& /*upstream*/,
                                       double tFactor) const {
    std::array<double, 2> best = fastestGrowth_;
    for (std::size_t i = 0; i < best.size(); ++i) {
        const std::vector<GrowthTerm> terms = growthTerms(x, i);
        for (std::size_t term = 1; term < terms.size(); ++term) best[i] *= terms[term].factor;
        best[i] = tFactor * (best[i] - decays_[i]);
    }
    return best;
}

}  // namespace digestwin
