#include "process/buffered.h"

#include "process/feed_description.h"

namespace digestwin {
namespace {

constexpr double kBarPerAtm = 1.01325;
constexpr double kAceticAcid = 1.74e-5;

ParameterTable parameters() {
    const std::string bernard = "Bernard et al. 2001";
    const std::string bsm2 = "Rosen and Jeppsson 2006";
    // clang-format off
    return {
        {.key = "K_I_nh3", .symbol = "K_I,NH3", .unit = "mmol/L", .group = "Kinetics",
         .standard = 1.8, .minimum = 0.2, .maximum = 100, .scale = Scale::Log,
         .help = "Free ammonia that halves the methanogens' growth", .source = bsm2},
        {.key = "alpha", .symbol = "α", .group = "Kinetics",
         .standard = 1, .minimum = 0.05, .maximum = 1,
         .help = "Share of the dilution at which biomass leaves a tank: 1 if none is retained"},
        {.key = "C_in", .symbol = "C_in", .unit = "mmol/L", .group = "Feed",
         .standard = 60, .minimum = 0, .maximum = 1000, .scale = Scale::Log,
         .help = "Inorganic carbon of the feed, and of the tanks on day 0", .source = "assumed"},
        {.key = "N_in", .symbol = "N_in", .unit = "mmol/L", .group = "Feed",
         .standard = 30, .minimum = 0, .maximum = 1000, .scale = Scale::Log,
         .help = "Total ammonia of the feed, and of the tanks on day 0", .source = "assumed"},
        {.key = "ph_inhibition", .symbol = "pH acts", .group = "Chemistry", .standard = 1,
         .help = "Whether a low pH slows the methanogens", .whole = true, .words = {"off", "on"}},
        {.key = "pH_UL", .symbol = "pH_UL", .group = "Chemistry",
         .standard = 7, .minimum = 6.6, .maximum = 8,
         .help = "pH above which they are hardly slowed", .source = bsm2},
        {.key = "pH_LL", .symbol = "pH_LL", .group = "Chemistry",
         .standard = 6, .minimum = 4, .maximum = 6.4,
         .help = "pH below which they hardly grow", .source = bsm2},
        {.key = "ammonia_inhibition", .symbol = "NH_3 acts", .group = "Chemistry", .standard = 1,
         .help = "Whether free ammonia slows the methanogens", .whole = true,
         .words = {"off", "on"}},
        {.key = "n1", .symbol = "n_1", .unit = "mmol/g", .group = "Chemistry",
         .standard = 1, .minimum = 0, .maximum = 8,
         .help = "Ammonia that a gram of substrate COD releases", .source = "assumed",
         .fixedForRun = true},
        {.key = "methane_share", .symbol = "f", .group = "Chemistry",
         .standard = 0.6, .minimum = 0.4, .maximum = 0.9,
         .help = "Share of the digested carbon that becomes methane", .source = "assumed",
         .fixedForRun = true},
        {.key = "K_co2", .symbol = "K_CO2", .unit = "mmol/g", .group = "Chemistry",
         .standard = 0, .minimum = 0, .maximum = 300,
         .help = "CO2 made for each gram of acidogens grown", .source = "closes the carbon balance"},
        {.key = "kLa", .symbol = "k_La", .unit = "1/d", .group = "Chemistry",
         .standard = 19.8, .minimum = 1, .maximum = 300, .scale = Scale::Log,
         .help = "Rate at which CO2 passes into the gas", .source = bernard},
        {.key = "K_H_co2", .symbol = "K_H", .unit = "mmol/L", .group = "Chemistry",
         .standard = 27.5, .minimum = 10, .maximum = 50,
         .help = "CO2 that dissolves under 1 atm of it, at 35 °C", .source = bsm2},
        {.key = "K_a_co2", .symbol = "K_a", .unit = "mol/L", .group = "Chemistry",
         .standard = 4.94e-7, .minimum = 2e-7, .maximum = 1e-6, .scale = Scale::Log,
         .help = "Acidity of dissolved CO2, at 35 °C", .source = bsm2},
    };
    // clang-format on
}

void takeFeed(const FeedDescription& feed, ParameterSet& parameters) {
    TwoStep::model().takeFeed(feed, parameters);
    parameters.set("C_in", feed.ammonia + feed.salts);
    parameters.set("N_in", feed.ammonia);
    constexpr double kNitrogenPerGProteinCod = 7;
    parameters.set(
        "n1", feed.protein > 0 ? kNitrogenPerGProteinCod * feed.protein / feed.degradable() : 0);
}

}  // namespace

const Model& Buffered::model() {
    static const Model kModel = [] {
        Model model = TwoStep::reactions();
        model.name = "buffered";
        model.states.insert(model.states.end(), {{"C", "Inorganic carbon C", "mmol/L", "C_in"},
                                                 {"N", "Total ammonia N", "mmol/L", "N_in"}});
        model.feeds.insert(model.feeds.end(),
                           {{"C_in", "Feed inorganic carbon", C}, {"N_in", "Feed ammonia", N}});
        std::ranges::copy(parameters(), std::back_inserter(model.parameters));
        model.bicarbonate.emplace_back(C, 1);
        model.takeFeed = takeFeed;
        model.highlights = {"pH", "NH3"};
        model.hasChemistry = true;
        return std::move(model).inCascade();
    }();
    return kModel;
}

Buffered::Buffered(const ParameterSet& parameters)
    : BufferedRates{.twoStep = TwoStep(parameters),
                    .alpha = parameters["alpha"],
                    .kLa = parameters["kLa"],
                    .nitrogenPerMgCod = parameters["n1"] / 1000,
                    .co2PerAcidogen = parameters["K_co2"],
                    .co2PerMethane = 1 / parameters["methane_share"] - 1,
                    .inverseKiAmmonia = parameters["ammonia_inhibition"] / parameters["K_I_nh3"],
                    .phInhibition = kNoPhInhibition},
      at35_{.carbonicAcid = parameters["K_a_co2"],
            .carbonDioxide = parameters["K_H_co2"] / 1000 / kBarPerAtm} {
    if (parameters.whole("ph_inhibition") == 1)
        phInhibition = PhInhibition(parameters["pH_LL"], parameters["pH_UL"]);
    // All COD carries the same carbon, and only the substrate carries nitrogen.
    const double carbonPerCod =
        kCarbonMgPerMmol / 1000 / (kCodGPerMmol * parameters["methane_share"]);
    for (std::size_t i = 0; i < TwoStep::kStates; ++i) {
        contents_[Cod][i] = TwoStep::contents()[Cod][i];
        contents_[Carbon][i] = carbonPerCod * contents_[Cod][i];
    }
    contents_[Carbon][C] = kCarbonMgPerMmol / 1000;
    contents_[Nitrogen][N] = kNitrogenMgPerMmol / 1000;
    contents_[Nitrogen][S1] = nitrogenPerMgCod * contents_[Nitrogen][N];
}

void Buffered::setTemperature(double celsius) {
    const Equilibria now = at35_.at(celsius);
    balance = {{now.carbonicAcid, now.ammonium, kAceticAcid}, now.water};
    henry = 1000 * kBarPerAtm * now.carbonDioxide;
}

Observation<> Buffered::observe(const State<double>& x, double tFactor) const {
    const Species<double> species = speciesOf(x);
    const double methane = react(x, tFactor).gasNlPerDay[Methane] / kNormalLitresPerMmol;
    const auto [vfa, alkalinity, ph, tan, ammonia] = solutes(x, species);
    return {vfa, alkalinity, ph, tan, ammonia, kBarPerAtm * co2PressureAtm(species.co2, methane)};
}

std::array<double, 2> Buffered::bestGrowth(const State<double>& x, const State<double>& upstream,
                                           double tFactor) const {
    const Species<double> species = speciesOf(x);
    const auto [acidogens, methanogens] = twoStep.bestGrowth(x, upstream, tFactor);
    return {acidogens, methanogens * species.phTerm * species.ammoniaTerm};
}

std::vector<GrowthTerm> Buffered::growthTerms(const State<double>& x,
                                              std::size_t population) const {
    const Species<double> species = speciesOf(x);
    std::vector<GrowthTerm> terms = twoStep.growthTerms(x, population);
    if (population > 0)
        terms.insert(terms.end(),
                     {{"low pH", species.phTerm}, {"free ammonia", species.ammoniaTerm}});
    return terms;
}

}  // namespace digestwin
