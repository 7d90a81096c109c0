#include "studies/sensor/models.h"

#include <cmath>

#include "core/conventions.h"
#include "core/named.h"
#include "learn/boosted_trees.h"
#include "learn/learners/forests.h"
#include "learn/learners/gaussian_process.h"
#include "learn/learners/standardised.h"
#include "learn/neural_module.h"
#include "learn/sensor/anchored.h"
#include "learn/sensor/tuning.h"
#include "learn/stacked.h"
#include "studies/sensor/tabpfn_weights.h"

namespace digestwin {
namespace {

using Maker = SensorModel::Maker;
using std::make_unique;

struct Setting {
    const SensorOptions& options;
    const SensorFrame& frame;
    const Monitor& monitor;
};

/// Its maker, or a sentence on why there is none.
using Offer = std::variant<Maker, std::string>;

struct Entry {
    SensorModel model;
    Offer (*offer)(const Setting&);
};

Maker scaled(const Maker& make) {
    return [make](const RandomStream& random) { return make_unique<Standardised>(make(random)); };
}

Maker tuned(Grid (*gridOf)(const RandomStream&)) {
    return scaled(
        [gridOf](const RandomStream& random) { return make_unique<Tuned>(gridOf(random)); });
}

Offer withTime(const Setting& setting, const Maker& make) {
    if (setting.frame.timed) return make;
    return "The log has no dates or days, so no sensor can start from the last laboratory value.";
}

Offer withChemistry(const Setting& setting, const Maker& make) {
    if (setting.frame.chemistry.complete()) return make;
    return "The charge balance needs inputs with the roles pH, pCO2 and TAN.";
}

template <Grid (*kGridOf)(const RandomStream&)>
Offer network(const Setting& /*setting*/) {
    return whyNoNeuralModule().empty() ? Offer(tuned(kGridOf)) : whyNoNeuralModule();
}

template <TabPfnVersion kVersion>
Offer tabPfn(const Setting& setting) {
    const TabPfnStatus status = tabPfnStatus(kVersion);
    if (!status.usable()) return status.advice;
    if (setting.frame.readings.width - setting.frame.inputs.size() > TabPfn::kMostFeatures)
        return fmt::format("TabPFN takes up to {} inputs and lags.", TabPfn::kMostFeatures);
    const TabPfnOptions options{.seed = setting.options.seed, .stop = setting.monitor.stop};
    return scaled([status, options](const RandomStream&) { return status.regressor(options); });
}

const std::vector<Entry>& entries() {
    using Random = const RandomStream&;
    static const Maker kProcess = scaled([](Random) { return make_unique<GaussianProcess>(); });
    static const std::vector<Entry> kEntries{
        {{.name = kLastValueModel, .readsHistory = true, .extrapolates = true},
         [](const Setting& s) {
             return withTime(s, [](Random) { return make_unique<LastValue>(); });
         }},
        {{.name = kAnchoredModel, .readsHistory = true, .extrapolates = true},
         [](const Setting& s) {
             const double perMmol = kAceticAcidMgPerMmol / s.frame.mgPerUnit;
             return withTime(s, [places = s.frame.chemistry, perMmol](Random) {
                 return make_unique<Anchored>(places, std::isnan(perMmol) ? 0 : perMmol);
             });
         }},
        {{.name = "linear"},
         [](const Setting&) -> Offer {
             return scaled([](Random) { return make_unique<LinearRegression>(); });
         }},
        {{.name = "charge-balance", .extrapolates = true},
         [](const Setting& s) {
             return withChemistry(s, [places = s.frame.chemistry](Random) {
                 return make_unique<IonRegression>(places);
             });
         }},
        {{.name = "forest"},
         [](const Setting&) -> Offer {
             return scaled([](Random random) {
                 return make_unique<RandomForest>(random, RandomForest::Plan());
             });
         }},
        {{.name = "xgboost"},
         [](const Setting&) -> Offer {
             return scaled([](Random random) {
                 return make_unique<BoostedTrees>(BoostedTrees::Plan(), random);
             });
         }},
        {{.name = "gaussian-process"}, [](const Setting&) -> Offer { return kProcess; }},
        {{.name = "charge-residual", .extrapolates = true},
         [](const Setting& s) {
             return withChemistry(s, [places = s.frame.chemistry](Random random) {
                 return make_unique<Stacked>(make_unique<IonRegression>(places), kProcess(random));
             });
         }},
        {{.name = "tabpfn-v2"}, tabPfn<TabPfnVersion::V2>},
        {{.name = "tabpfn-v2.5"}, tabPfn<TabPfnVersion::V25>},
        {{.name = "forest-tuned", .tuned = true},
         [](const Setting&) -> Offer { return tuned(forestGrid); }},
        {{.name = "fastai-mlp", .tuned = true}, network<fastAiGrid>},
        {{.name = "xgboost-tuned", .tuned = true},
         [](const Setting&) -> Offer { return tuned(boostingGrid); }},
        {{.name = "torch-mlp", .tuned = true}, network<torchMlpGrid>},
        {{.name = "real-mlp", .tuned = true}, network<realMlpGrid>},
    };
    return kEntries;
}

}  // namespace

std::vector<std::string> sensorModelNames() {
    std::vector<std::string> names;
    for (const Entry& entry : entries()) names.push_back(entry.model.name);
    return names;
}

Lineup::Lineup(const SensorOptions& options, const SensorFrame& frame, const Monitor& monitor) {
    const std::vector<std::string> names = sensorModelNames();
    if (!options.model.empty()) named(names, options.model, std::identity(), "model");
    const auto remark = [&](const std::string& sentence) {
        if (std::ranges::count(remarks, sentence) == 0) remarks.push_back(sentence);
    };
    for (auto [model, offerOf] : entries()) {
        const bool asked = model.name == options.model;
        if (model.tuned && !options.fullStudy && !asked) {
            remark("The full study adds the tuned forest, XGBoost and three MLPs.");
            continue;
        }
        Offer offer = offerOf({options, frame, monitor});
        if (const auto* reason = std::get_if<std::string>(&offer)) {
            if (asked) throw InputError("The model {} cannot run. {}", model.name, *reason);
            remark(*reason);
            continue;
        }
        if (model.name.starts_with(TabPfn::kKind)) remark(std::string(kTabPfnNotice) + ".");
        model.make = std::get<Maker>(std::move(offer));
        models.push_back(std::move(model));
    }
}

std::string settingOf(const Regressor& regressor) {
    const auto* wrapper = dynamic_cast<const Standardised*>(&regressor);
    const auto* tuner =
        wrapper != nullptr ? dynamic_cast<const Tuned*>(&wrapper->inner()) : nullptr;
    return tuner != nullptr ? tuner->chosen() : std::string();
}

}  // namespace digestwin
