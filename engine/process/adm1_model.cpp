// What ADM1 declares: its states, its feed and its parameters, with the values of BSM2.
#include <tuple>

#include <fmt/format.h>

#include "core/text.h"
#include "process/adm1.h"
#include "process/feed_description.h"

namespace digestwin {
namespace {

constexpr const char* kSource = "Rosen and Jeppsson 2006";
constexpr const char* kCod = "kgCOD/m3";
constexpr const char* kMolar = "kmol/m3";

struct Component {
    const char* key;
    const char* name;
    const char* unit;
    double start;
    double feed;  ///< Missing for a headspace.
    double most;
    double trace = 1e-3;
};

// clang-format off
constexpr std::array<Component, Adm1::kStates> kComponents{{
    {"S_su", "Sugars", kCod, 0.012394, 0.01, 200},
    {"S_aa", "Amino acids", kCod, 0.0055432, 0.001, 100},
    {"S_fa", "Long fatty acids", kCod, 0.10741, 0.001, 100},
    {"S_va", "Valerate", kCod, 0.012333, 0.001, 50},
    {"S_bu", "Butyrate", kCod, 0.014003, 0.001, 50},
    {"S_pro", "Propionate", kCod, 0.017584, 0.001, 50},
    {"S_ac", "Acetate", kCod, 0.089315, 0.001, 50},
    {"S_h2", "Dissolved hydrogen", kCod, 2.51e-7, 1e-8, 1e-3, 1e-7},
    {"S_ch4", "Dissolved methane", kCod, 0.05549, 1e-5, 0.2},
    {"S_IC", "Inorganic carbon", kMolar, 0.095149, 0.04, 1},
    {"S_IN", "Inorganic nitrogen", kMolar, 0.094468, 0.01, 1, 1e-4},
    {"S_I", "Soluble inerts", kCod, 0.13087, 0.02, 100},
    {"X_xc", "Composites", kCod, 0.10792, 2, 500},
    {"X_ch", "Carbohydrates", kCod, 0.020517, 5, 1000},
    {"X_pr", "Proteins", kCod, 0.08422, 20, 500},
    {"X_li", "Lipids", kCod, 0.043629, 5, 1000},
    {"X_su", "Sugar degraders", kCod, 0.31222, 0, 20, 0},
    {"X_aa", "Amino-acid degraders", kCod, 0.93167, 0.01, 20, 0},
    {"X_fa", "Long-fatty-acid degraders", kCod, 0.33839, 0.01, 20, 0},
    {"X_c4", "Valerate and butyrate degraders", kCod, 0.33577, 0.01, 20, 0},
    {"X_pro", "Propionate degraders", kCod, 0.10112, 0.01, 20, 0},
    {"X_ac", "Acetate methanogens", kCod, 0.67724, 0.01, 20, 0},
    {"X_h2", "Hydrogen methanogens", kCod, 0.28484, 0.01, 20, 0},
    {"X_I", "Particulate inerts", kCod, 17.2162, 25, 1000},
    {"S_cat", "Cations", kMolar, 1.08e-47, 0.04, 1},
    {"S_an", "Anions", kMolar, 0.0052101, 0.02, 1},
    {"S_gas_h2", "Hydrogen in the gas", kCod, 1.1e-5, kMissing, 0.1, 1e-5},
    {"S_gas_ch4", "Methane in the gas", kCod, 1.6535, kMissing, 3},
    {"S_gas_co2", "CO2 in the gas", kMolar, 0.01354, kMissing, 0.05},
}};

struct Eaters {
    const char* key;
    std::size_t state;
    double uptake;
    double half;
    double yield;
};

constexpr std::array<Eaters, 7> kEaters{{
    {"su", Adm1::Xsu, 30, 0.5, 0.1},  {"aa", Adm1::Xaa, 50, 0.3, 0.08},
    {"fa", Adm1::Xfa, 6, 0.4, 0.06},  {"c4", Adm1::Xc4, 20, 0.2, 0.06},
    {"pro", Adm1::Xpro, 13, 0.1, 0.04}, {"ac", Adm1::Xac, 8, 0.15, 0.05},
    {"h2", Adm1::Xh2, 35, 7e-6, 0.06},
}};
// clang-format on

using Values = std::initializer_list<std::pair<const char*, double>>;

class Declarer {
public:
    explicit Declarer(Model& model) : model_(model) {}

    void addStates() {
        for (const Component& c : kComponents) {
            const std::string key = c.key;
            const std::size_t state = model_.states.size();
            model_.states.push_back(
                {key, fmt::format("{} {}", c.name, key), c.unit, key + "_start", c.trace});
            add("Start states", key + "_start", c.unit, c.start, 0, c.most,
                fmt::format("{} in each tank on day 0", c.name))
                .fixedForRun = true;
            model_.parameters.back().symbol = key;
            if (std::isnan(c.feed)) continue;
            add("Other feed", key + "_in", c.unit, c.feed, 0, c.most,
                fmt::format("{} in the feed", c.name));
            model_.feeds.push_back({.key = key + "_in",
                                    .label = fmt::format("Feed {}", key),
                                    .state = state,
                                    .aliases = {key}});
            if (state >= Adm1::Scat) model_.feeds.back().aliases.push_back(key + "ion");
        }
        add("Feed", "strength", "", 1, 0, 10, "Multiplies all that the feed brings").source.clear();
        model_.parameters.push_back(
            {.key = "strength_cv",
             .symbol = "CV",
             .group = "Feed",
             .standard = 0.1,
             .maximum = 0.5,
             .help = "Standard deviation of a day's random strength, as a share of the mean"});
        model_.feeds.insert(model_.feeds.begin(),
                            {"strength", "Feed strength", std::nullopt, "strength_cv", 3});
    }

    void addRates() {
        addAbout("Hydrolysis", "k_dis", "1/d", 0.5, 30, "Rate at which composites fall apart");
        for (const auto& [key, name] : {std::pair("ch", "carbohydrates"),
                                        std::pair("pr", "proteins"), std::pair("li", "lipids")})
            add("Hydrolysis", fmt::format("k_hyd_{}", key), "1/d", 10, 0.01, 30,
                fmt::format("Rate of hydrolysis of {}", name));
        for (const Eaters& e : kEaters) {
            const char* name = kComponents[e.state].name;
            addAbout("Uptake", fmt::format("k_m_{}", e.key), "1/d", e.uptake, 10,
                     fmt::format("{}: greatest uptake", name));
            addAbout("Uptake", fmt::format("K_S_{}", e.key), kCod, e.half, 10,
                     fmt::format("{}: substrate that gives half of it", name));
            addAbout("Growth and decay", fmt::format("Y_{}", e.key), "", e.yield, 3,
                     fmt::format("{}: share of the uptake that becomes biomass", name));
            addAbout("Growth and decay", fmt::format("k_dec_X_{}", e.key), "1/d", 0.02, 10,
                     fmt::format("{}: rate of decay", name));
        }
    }

    void addInhibition() {
        addAbout("Inhibition", "K_I_nh3", kMolar, 0.0018, 30,
                 "Free ammonia that halves the acetate methanogens' uptake");
        addAbout("Inhibition", "K_S_IN", kMolar, 1e-4, 10,
                 "Inorganic nitrogen at which every uptake is halved");
        for (const auto& [key, half] : Values{{"fa", 5e-6}, {"c4", 1e-5}, {"pro", 3.5e-6}})
            addAbout("Inhibition", fmt::format("K_I_h2_{}", key), kCod, half, 10,
                     fmt::format("Hydrogen that halves the uptake by X_{}", key));
        for (const auto& [key, who, lower, upper] :
             {std::tuple("aa", "bacteria", 4.0, 5.5),
              std::tuple("ac", "acetate methanogens", 6.0, 7.0),
              std::tuple("h2", "hydrogen methanogens", 5.0, 6.0)}) {
            add("Inhibition", fmt::format("pH_UL_{}", key), "", upper, upper - 0.4, upper + 1,
                fmt::format("pH above which the {} are hardly slowed", who));
            add("Inhibition", fmt::format("pH_LL_{}", key), "", lower, lower - 1, lower + 0.4,
                fmt::format("pH below which the {} hardly grow", who));
        }
    }

    void addMakeUp() {
        using Products = std::vector<Values::value_type>;  // A pair would outlive a list's items.
        for (const auto& [source, products] :
             std::initializer_list<std::pair<const char*, Products>>{
                 {"xc", {{"sI", 0.1}, {"xI", 0.2}, {"ch", 0.2}, {"pr", 0.2}, {"li", 0.3}}},
                 {"li", {{"fa", 0.95}}},
                 {"su", {{"h2", 0.19}, {"bu", 0.13}, {"pro", 0.27}, {"ac", 0.41}}},
                 {"aa", {{"h2", 0.06}, {"va", 0.23}, {"bu", 0.26}, {"pro", 0.05}, {"ac", 0.4}}}}) {
            for (const auto& [product, share] : products)
                add("Products", fmt::format("f_{}_{}", product, source), "", share, 0.001, 1,
                    fmt::format("Share of {} among the products of {}", product, source))
                    .scale = Scale::Linear;
        }
        const auto addContents = [&](const char* symbol, const char* element, Values contents) {
            for (const auto& [key, content] : contents)
                addAbout("Carbon and nitrogen", fmt::format("{}_{}", symbol, key), "kmol/kg",
                         content, 2, fmt::format("{} in a kg COD of {}", element, key))
                    .fixedForRun = true;
        };
        addContents("C", "Carbon",
                    {{"xc", 0.02786},
                     {"sI", 0.03},
                     {"ch", 0.0313},
                     {"pr", 0.03},
                     {"li", 0.022},
                     {"xI", 0.03},
                     {"su", 0.0313},
                     {"aa", 0.03},
                     {"fa", 0.0217},
                     {"va", 0.024},
                     {"bu", 0.025},
                     {"pro", 0.0268},
                     {"ac", 0.0313},
                     {"bac", 0.0313},
                     {"ch4", 0.0156}});
        addContents("N", "Nitrogen",
                    {{"xc", 0.0376 / 14}, {"I", 0.06 / 14}, {"aa", 0.007}, {"bac", 0.08 / 14}});
    }

    void addGas() {
        addAbout("Gas", "k_L_a", "1/d", 200, 20, "Rate at which gas passes into the headspace");
        addAbout("Gas", "k_p", "m3/d/bar", 5e4, 10,
                 "Gas that a bar of excess pressure vents from 3400 m³, and in proportion from "
                 "other volumes");
        add("Gas", "p_atm", "bar", 1.013, 0.6, 1.5, "Pressure outside the tanks");
        addAbout("Gas", "headspace", "", 300.0 / 3400, 10, "Volume of gas over that of liquid")
            .fixedForRun = true;
    }

    /// Moves the few that matter most into the groups that a user meets first.
    void promote() {
        for (const auto& [group, keys] :
             std::initializer_list<std::pair<const char*, std::vector<std::string>>>{
                 {"Kinetics",
                  {"k_dis", "k_hyd_ch", "k_hyd_pr", "k_hyd_li", "k_m_ac", "K_S_ac", "k_m_pro",
                   "K_I_nh3"}},
                 {"Feed", {"X_ch_in", "X_pr_in", "X_li_in", "S_IN_in"}}}) {
            for (const std::string& key : keys)
                std::ranges::find(model_.parameters, key, &Parameter::key)->group = group;
        }
    }

private:
    Parameter& add(const char* group, const std::string& key, const char* unit, double standard,
                   double least, double most, std::string help) {
        std::string symbol = key;
        if (const auto first = symbol.find('_'); first != std::string::npos)
            std::replace(symbol.begin() + static_cast<std::ptrdiff_t>(first) + 1, symbol.end(), '_',
                         ',');
        return model_.parameters.emplace_back(Parameter{
            key, symbol, unit, group, standard, least, most, Scale::Log, std::move(help), kSource});
    }

    /// It may be `factor` times smaller or larger.
    Parameter& addAbout(const char* group, const std::string& key, const char* unit,
                        double standard, double factor, std::string help) {
        const auto rounded = [](double value) {
            return parseNumber(fmt::format("{:.1e}", value)).value_or(value);
        };
        return add(group, key, unit, standard, rounded(standard / factor),
                   rounded(standard * factor), std::move(help));
    }

    Model& model_;
};

void takeFeed(const FeedDescription& feed, ParameterSet& parameters) {
    for (const FeedQuantity& quantity : Adm1::model().feeds) {
        if (quantity.state) parameters.set(quantity.key, 0);
    }
    for (const auto& [key, value] : Values{{"strength", 1},
                                           {"X_ch_in", feed.carbohydrate},
                                           {"X_pr_in", feed.protein},
                                           {"X_li_in", feed.fat},
                                           {"X_I_in", feed.inert},
                                           {"S_IN_in", feed.ammonia / 1000},
                                           {"S_cat_in", feed.salts / 1000},
                                           {"S_IC_in", (feed.ammonia + feed.salts) / 1000}})
        parameters.set(key, value);
}

}  // namespace

const Model& Adm1::model() {
    static const Model kModel = [] {
        Model model{.name = "adm1",
                    .details = {{"q_gas", "Wet gas q_gas", "m3/d"},
                                {"P_gas", "Pressure P_gas", "bar"},
                                {"p_gas_h2", "Hydrogen p_gas_h2", "bar"},
                                {"p_gas_ch4", "Methane p_gas_ch4", "bar"},
                                {"p_gas_co2", "CO2 p_gas_co2", "bar"},
                                {"S_H", "Protons S_H", kMolar},
                                {"S_va_ion", "S_va_ion", kCod},
                                {"S_bu_ion", "S_bu_ion", kCod},
                                {"S_pro_ion", "S_pro_ion", kCod},
                                {"S_ac_ion", "S_ac_ion", kCod},
                                {"S_hco3", "Bicarbonate S_hco3", kMolar},
                                {"S_co2", "Dissolved CO2 S_co2", kMolar},
                                {"S_nh3", "Ammonia S_nh3", kMolar},
                                {"S_nh4", "Ammonium S_nh4", kMolar}},
                    .populations = {{"propionate degraders", Xpro}, {"acetate methanogens", Xac}},
                    .bicarbonate = {{Scat, 1e-3}, {Sic, 1e-3}},
                    .takeFeed = takeFeed,
                    .highlights = {"pH", "S_ac"},
                    .hasChemistry = true,
                    .plainNames = true};
        Declarer declarer(model);
        declarer.addRates();
        declarer.addInhibition();
        declarer.addGas();
        declarer.addMakeUp();
        declarer.addStates();
        declarer.promote();
        return std::move(model).inCascade({{"volume", 3400},
                                           {"tanks", 1},
                                           {"Q_in", 170},
                                           {"Q_in_cv", 0.1},
                                           {"season_amplitude", 0},
                                           {"days", 365}});
    }();
    return kModel;
}

}  // namespace digestwin
