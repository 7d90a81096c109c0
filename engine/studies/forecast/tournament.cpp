#include "studies/forecast/tournament.h"

#include <algorithm>
#include <atomic>

#include "core/error.h"
#include "core/named.h"
#include "core/threads.h"
#include "learn/boosted_trees.h"
#include "learn/forecast/ensemble.h"
#include "learn/forecast/feed_response.h"
#include "learn/forecast/recurrent_forecaster.h"
#include "learn/forecast/residual_forecaster.h"
#include "learn/ridge.h"
#include "studies/training_result.h"

namespace digestwin {
namespace {

constexpr const char* kFeedResponse = "feed-response";
constexpr const char* kLinear = "linear";

/// What a model is made from, for one origin.
struct Materials {
    const ParameterSet& settings;
    RandomStream random;
    std::vector<std::shared_ptr<const Forecaster>> parts;  ///< Fitted at the same origin,
    std::vector<std::vector<double>> partErrors;  ///< with their validation errors until then.
};

using Made = std::unique_ptr<Forecaster>;

struct Candidate {
    std::string_view name;
    Made (*make)(Materials&);
    bool neural = false;

    /// The models that it builds on, which come earlier in the list.
    std::vector<std::string> (*parts)(const ForecastOptions&) = [](const ForecastOptions&) {
        return std::vector<std::string>();
    };
};

Made makeEnsemble(Materials& materials) {
    return std::make_unique<Ensemble>(materials.parts, Ensemble::bestWeights(materials.partErrors));
}

/// Listing a forecaster here registers it. Of two that score the same, the earlier wins.
constexpr std::array kCandidates{
    Candidate{kPersistence, [](Materials&) -> Made { return std::make_unique<Persistence>(); }},
    Candidate{kFeedResponse,
              [](Materials&) -> Made { return std::make_unique<FeedResponseForecaster>(); }},
    Candidate{kLinear,
              [](Materials&) -> Made {
                  return std::make_unique<ResidualForecaster>(
                      [] { return std::make_unique<Ridge>(Ridge::Terms::Linear); });
              }},
    Candidate{kXgboost,
              [](Materials& m) -> Made {
                  return std::make_unique<ResidualForecaster>(
                      [settings = m.settings, random = m.random] {
                          return std::make_unique<BoostedTrees>(settings, random, 1);
                      });
              }},
    Candidate{"blend", makeEnsemble, false,
              [](const ForecastOptions&) {
                  return std::vector<std::string>{kFeedResponse, kLinear, kXgboost};
              }},
    Candidate{kLstm,
              [](Materials& m) -> Made {
                  return std::make_unique<RecurrentForecaster>(
                      m.parts[0], NetworkSettings::plain(m.settings), m.random);
              },
              true, [](const ForecastOptions&) { return std::vector<std::string>{kPersistence}; }},
    Candidate{"ensemble", makeEnsemble, true,
              [](const ForecastOptions&) { return std::vector<std::string>{kXgboost, kLstm}; }},
    Candidate{kPhysicsResidual,
              [](Materials& m) -> Made {
                  return std::make_unique<RecurrentForecaster>(
                      m.parts[0], NetworkSettings::physicsGuided(m.settings), m.random);
              },
              true, [](const ForecastOptions& options) { return std::vector{options.baseline}; }}};

const Candidate& candidateNamed(std::string_view name) {
    return named(kCandidates, name, &Candidate::name, "model");
}

/// How many rounds of other models come before this one can be fitted.
int roundOf(std::string_view name, const ForecastOptions& options) {
    int round = 0;
    for (const std::string& part : candidateNamed(name).parts(options))
        round = std::max(round, 1 + roundOf(part, options));
    return round;
}

bool buildsOn(std::string_view model, std::string_view part, const ForecastOptions& options) {
    return model == part ||
           std::ranges::any_of(candidateNamed(model).parts(options), [&](const std::string& own) {
               return buildsOn(own, part, options);
           });
}

}  // namespace

std::vector<std::string> forecastModels() {
    std::vector<std::string> names(kCandidates.size());
    std::ranges::transform(kCandidates, names.begin(), &Candidate::name);
    return names;
}

std::vector<std::string> partsOf(std::string_view model, const ForecastOptions& options) {
    return candidateNamed(model).parts(options);
}

std::vector<std::string> entrantsOf(const ForecastOptions& options,
                                    std::vector<std::string>& notes) {
    if (candidateNamed(options.baseline).name == kPhysicsResidual)
        throw InputError("The {} network cannot be its own baseline.", kPhysicsResidual);
    const bool askedFor = !options.model.empty();
    const bool needsModule =
        (askedFor && candidateNamed(options.model).neural) || options.fullStudy;
    if (needsModule && !whyNoNeuralModule().empty()) throw InputError("{}", whyNoNeuralModule());
    const bool networks = (!askedFor || options.fullStudy) && whyNoNeuralModule().empty();
    if (!askedFor && !networks) notes.push_back(whyNoNeuralModule());

    std::vector<std::string> names;
    for (const Candidate& candidate : kCandidates) {
        if (!candidate.neural || networks || candidate.name == options.model)
            names.emplace_back(candidate.name);
    }

    return names;
}

Tournament::Tournament(const ForecastOptions& options, const DailyLog& log, Split split,
                       const std::vector<std::string>& models, const Monitor& monitor)
    : options_(options), log_(log), split_(std::move(split)), folds_(split_.validation) {
    std::ranges::copy(split_.test, std::back_inserter(folds_));
    for (const Candidate& candidate : kCandidates) {
        if (std::ranges::any_of(models, [&](const std::string& model) {
                return buildsOn(model, candidate.name, options);
            })) {
            entrants_.push_back({std::string(candidate.name), {}, Forecasts(log)});
        }
    }

    std::atomic<int> done = 0;
    const auto tasks = static_cast<double>(entrants_.size() * folds_.size());
    for (int round = 0; done < tasks; ++round) {
        std::vector<Entrant*> ready;
        for (Entrant& entrant : entrants_) {
            if (roundOf(entrant.name, options) != round) continue;
            entrant.fits.resize(folds_.size());
            ready.push_back(&entrant);
        }
        // The last folds take longest, and so go first.
        parallelFor(ready.size() * folds_.size(), [&](std::size_t task) {
            Entrant& entrant = *ready[task % ready.size()];
            const std::size_t index = folds_.size() - 1 - task / ready.size();
            const Fold& fold = folds_[index];
            Monitor own = monitor.silent();
            own.throwIfCancelled();
            if (&fold == &folds_.back()) own.onLoss = monitor.onLoss;
            entrant.fits[index] = fitAt(entrant.name, fold.firstOrigin, own);
            entrant.forecasts.fill(*entrant.fits[index], fold.firstOrigin, fold.endOrigin, own);
            monitor.report("Backtesting", ++done / tasks);
        });
    }
}

const Tournament::Entrant& Tournament::operator[](std::string_view name) const {
    return named(entrants_, name, &Entrant::name, "model");
}

std::vector<double> Tournament::validationErrors(std::string_view name, int lastRow) const {
    const Forecasts& forecasts = (*this)[name].forecasts;
    std::vector<double> errors;
    for (const Fold& fold : split_.validation) {
        for (const int row : fold.rows) {
            if (row <= lastRow) errors.push_back(forecasts.errorAt(row, log_.horizon));
        }
    }
    return errors;
}

std::shared_ptr<const Forecaster> Tournament::fitAt(std::string_view name, int origin,
                                                    const Monitor& monitor) const {
    const std::size_t fold = std::ranges::find(folds_, origin, &Fold::firstOrigin) - folds_.begin();
    if (const auto& fits = (*this)[name].fits; fold < fits.size() && fits[fold]) return fits[fold];

    const Candidate& candidate = candidateNamed(name);
    Materials materials{options_.settings,
                        RandomStream(options_.seed, fmt::format("{} from {}", name, origin))};
    for (const std::string& part : candidate.parts(options_)) {
        materials.parts.push_back(fitAt(part, origin, monitor));
        materials.partErrors.push_back(validationErrors(part, origin));
    }
    Made forecaster = candidate.make(materials);
    forecaster->fit(LogView(log_, origin), monitor);
    return forecaster;
}

}  // namespace digestwin
