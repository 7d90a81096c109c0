#include "studies/forecast/tournament.h"

#include <algorithm>
#include <atomic>

#include "core/named.h"
#include "core/threads.h"

namespace digestwin {
namespace {

/// How many rounds of other models come before this one can be fitted.
int roundOf(std::string_view name, const ForecastOptions& options) {
    int round = 0;
    for (const std::string& part : candidateNamed(name).parts(options))
        round = std::max(round, 1 + roundOf(part, options));
    return round;
}

}  // namespace

Tournament::Tournament(const ForecastOptions& options, const DailyLog& log, Split split,
                       const std::vector<std::string>& models, const Monitor& monitor)
    : options_(options), log_(log), split_(std::move(split)), folds_(split_.validation) {
    std::ranges::copy(split_.test, std::back_inserter(folds_));
    for (const Candidate& candidate : candidates()) {
        if (std::ranges::any_of(models, [&](const std::string& model) {
                return buildsOn(model, candidate.name, options);
            })) {
            entrants_.push_back({std::string(candidate.name), {}, Forecasts(log)});
        }
    }

    std::atomic<int> done = 0;
    const auto tasks = static_cast<double>(entrants_.size() * folds_.size());
    for (int round = 0; done < tasks; ++round) {
        // The folds that share one fit are one task. The last take longest, and so go first.
        struct Task {
            Entrant* entrant;
            std::size_t first;
            std::size_t end;
        };
        std::vector<Task> ready;
        for (Entrant& entrant : entrants_) {
            if (roundOf(entrant.name, options) != round) continue;
            entrant.fits.resize(folds_.size());
            const Candidate::Family family = candidateNamed(entrant.name).family;
            const bool slow =
                family == Candidate::Family::Slow || family == Candidate::Family::Twin;
            for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
                if (!slow || fold == 0 || fold == split_.validation.size())
                    ready.push_back({&entrant, fold});
                ready.back().end = fold + 1;
            }
        }
        std::ranges::stable_sort(ready, std::greater(), [](const Task& task) {
            return std::pair(task.end - task.first, task.end);
        });
        parallelFor(ready.size(), [&](std::size_t index) {
            const auto [entrant, first, end] = ready[index];
            Monitor own = monitor.silent();
            own.throwIfCancelled();
            if (end == folds_.size()) own.onLoss = monitor.onLoss;
            const auto fit = fitAt(entrant->name, folds_[first].firstOrigin, own);
            for (std::size_t fold = first; fold < end; ++fold) {
                entrant->fits[fold] = fit;
                entrant->forecasts.fill(*fit, folds_[fold].firstOrigin, folds_[fold].endOrigin,
                                        own);
                monitor.report("Backtesting", ++done / tasks);
            }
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
    Candidate::Materials materials{
        options_, RandomStream(options_.seed, fmt::format("{} from {}", name, origin))};
    for (const std::string& part : candidate.parts(options_)) {
        materials.parts.push_back(fitAt(part, origin, monitor));
        materials.partErrors.push_back(validationErrors(part, origin));
    }
    std::unique_ptr<Forecaster> forecaster = candidate.make(materials);
    forecaster->fit(LogView(log_, origin), monitor);
    return forecaster;
}

}  // namespace digestwin
