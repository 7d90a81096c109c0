#include "process/two_step.h"

#include "process/feed_description.h"

namespace digestwin {
namespace {

ParameterTable parameters() {
    const std::string bernard = "Bernard et al. 2001";
    const std::string paper = "Montes-Carmona et al. 2026";
    const std::string closure = "closes the COD balance";
    // clang-format off
    return {
        {.key = "mu_max1", .symbol = "μ_max1", .unit = "1/d", .group = "Kinetics",
         .standard = 1.2, .minimum = 0.05, .maximum = 10, .scale = Scale::Log,
         .help = "Greatest growth rate of the acidogens", .source = bernard},
        {.key = "mu_max2", .symbol = "μ_max2", .unit = "1/d", .group = "Kinetics",
         .standard = 0.74, .minimum = 0.05, .maximum = 10, .scale = Scale::Log,
         .help = "Greatest growth rate of the methanogens", .source = bernard},
        {.key = "K_s1", .symbol = "K_s1", .unit = "mg/L", .group = "Kinetics",
         .standard = 7100, .minimum = 50, .maximum = 100000, .scale = Scale::Log,
         .help = "Substrate, as COD, at which the acidogens grow at half their greatest rate",
         .source = bernard},
        {.key = "K_s2", .symbol = "K_s2", .unit = "mmol/L", .group = "Kinetics",
         .standard = 9.28, .minimum = 0.1, .maximum = 200, .scale = Scale::Log,
         .help = "VFA at which uninhibited methanogens grow at half their greatest rate",
         .source = bernard},
        {.key = "K_I", .symbol = "K_I", .unit = "mmol/L", .group = "Kinetics",
         .standard = 256, .minimum = 1, .maximum = 5000, .scale = Scale::Log,
         .help = "VFA at which inhibition about halves the methanogens' growth", .source = bernard},
        {.key = "S1_in", .symbol = "S_1,in", .unit = "mg/L", .group = "Feed",
         .standard = 2500, .minimum = 0, .maximum = 200000, .scale = Scale::Log,
         .help = "Mean organic substrate in the feed, as COD", .source = paper},
        {.key = "S1_in_cv", .symbol = "CV S_1,in", .group = "Feed",
         .standard = 0.2, .minimum = 0, .maximum = 0.5,
         .help = "Standard deviation of a day's random substrate, as a share of the mean",
         .source = paper},
        {.key = "S2_in", .symbol = "S_2,in", .unit = "mmol/L", .group = "Feed",
         .standard = 10, .minimum = 0, .maximum = 1000, .scale = Scale::Log,
         .help = "Volatile fatty acids in the feed", .source = "assumed"},
        {.key = "Z_in", .symbol = "Z_in", .unit = "mmol/L", .group = "Feed",
         .standard = 60, .minimum = 1, .maximum = 1000, .scale = Scale::Log,
         .help = "Alkalinity of the feed, and of the tanks on day 0", .source = "assumed"},
        {.key = "K1", .symbol = "K_1", .unit = "g/g", .group = "Stoichiometry",
         .standard = 42.14, .minimum = 2, .maximum = 200, .scale = Scale::Log,
         .help = "Substrate COD used for each gram of acidogens grown", .source = bernard},
        {.key = "K2", .symbol = "K_2", .unit = "mmol/g", .group = "Stoichiometry",
         .standard = 636.25, .minimum = 10, .maximum = 3000, .scale = Scale::Log,
         .help = "VFA made for each gram of acidogens grown", .source = closure},
        {.key = "K3", .symbol = "K_3", .unit = "mmol/g", .group = "Stoichiometry",
         .standard = 268, .minimum = 30, .maximum = 2000, .scale = Scale::Log,
         .help = "VFA used for each gram of methanogens grown", .source = bernard},
        {.key = "K4", .symbol = "K_4", .unit = "mmol/g", .group = "Stoichiometry",
         .standard = 245.8125, .minimum = 10, .maximum = 2000, .scale = Scale::Log,
         .help = "Methane made for each gram of methanogens grown", .source = closure},
        {.key = "X1_start", .symbol = "X_1", .unit = "g/L", .group = "Start states",
         .standard = 1.8, .minimum = 0.001, .maximum = 20, .scale = Scale::Log,
         .help = "Acidogens in each tank on day 0", .source = paper, .fixedForRun = true},
        {.key = "X2_start", .symbol = "X_2", .unit = "g/L", .group = "Start states",
         .standard = 0.8, .minimum = 0.001, .maximum = 20, .scale = Scale::Log,
         .help = "Methanogens in each tank on day 0", .source = paper, .fixedForRun = true},
        {.key = "S1_start", .symbol = "S_1", .unit = "mg/L", .group = "Start states",
         .standard = 1500, .minimum = 0, .maximum = 200000, .scale = Scale::Log,
         .help = "Substrate, as COD, in each tank on day 0", .source = paper, .fixedForRun = true},
        {.key = "S2_start", .symbol = "S_2", .unit = "mmol/L", .group = "Start states",
         .standard = 10, .minimum = 0, .maximum = 1000, .scale = Scale::Log,
         .help = "Volatile fatty acids in each tank on day 0", .source = paper,
         .fixedForRun = true},
    };
    // clang-format on
}

void takeFeed(const FeedDescription& feed, ParameterSet& parameters) {
    parameters.set("S1_in", 1000 * feed.degradable());
    parameters.set("S2_in", 0);
    parameters.set("Z_in", feed.ammonia + feed.salts);
}

}  // namespace

Model TwoStep::reactions() {
    return {.name = "two-step",
            .states = {{"X1", "Acidogens X1", "g/L", "X1_start", 0},
                       {"X2", "Methanogens X2", "g/L", "X2_start", 0},
                       {"S1", "Substrate S1", "mg/L", "S1_start"},
                       {"S2", "VFA S2", "mmol/L", "S2_start"},
                       {"Z", "Alkalinity Z", "mmol/L", "Z_in"}},
            .populations = {{"acidogens", X1}, {"methanogens", X2}},
            .feeds = {{"S1_in", "Feed substrate", S1, "S1_in_cv", 3},
                      {"S2_in", "Feed VFA", S2},
                      {"Z_in", "Feed alkalinity", Z}},
            .parameters = parameters(),
            .bicarbonate = {{Z, 1}},
            .takeFeed = takeFeed,
            .highlights = {"S1", "X2"}};
}

const Model& TwoStep::model() {
    static const Model kModel = reactions().inCascade();
    return kModel;
}

TwoStep::TwoStep(const ParameterSet& parameters)
    : TwoStepRates{.muMax1 = parameters["mu_max1"],
                   .muMax2 = parameters["mu_max2"] * (1 - parameters["toxicity"]),
                   .ks1 = parameters["K_s1"],
                   .ks2 = parameters["K_s2"],
                   .inverseKi = 1 / parameters["K_I"],
                   .k1MgPerG = 1000 * parameters["K1"],
                   .k2 = parameters["K2"],
                   .k3 = parameters["K3"],
                   .methaneNlPerG = parameters["K4"] * kNormalLitresPerMmol} {}

}  // namespace digestwin
