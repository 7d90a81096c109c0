#include "studies/forecast/network_studies.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include <fmt/format.h>

#include "core/text.h"
#include "core/threads.h"
#include "learn/forecast/physics_limits.h"
#include "learn/forecast/recurrent_forecaster.h"
#include "studies/forecast/leaderboard.h"

namespace digestwin {
namespace {

/// Where a network stands in the record.
struct Label {
    std::string network;
    int seed = 1;
    std::string trainedTo;
};

std::string dayOf(const Tournament& tournament, int row) {
    return formatDay(tournament.log().firstDay + row, tournament.options().log.table.calendar);
}

void addEpochs(TrainingResult& result, const Label& label, const RecurrentForecaster& network) {
    Sheet& sheet = *std::ranges::find(result.sheets, "epochs", &Sheet::id);
    for (const Loss& loss : network.epochs()) {
        sheet.rows.push_back({label.network, 1.0 * network.windowDays(), 1.0 * label.seed,
                              label.trainedTo, 1.0 * loss.round, loss.training, loss.validation});
    }
}

void addCheckpoint(TrainingResult& result, const Label& label, const RecurrentForecaster& network) {
    result.checkpoints.push_back(
        {fmt::format("{}: window {}, seed {}, trained to {}", label.network, network.windowDays(),
                     label.seed, label.trainedTo),
         network.save()});
}

struct Variant {
    std::string name;
    NetworkSettings settings;
};

/// One variant with one seed.
struct Trial {
    const Variant* variant;
    int seed;
    Forecasts forecasts;
    std::array<std::shared_ptr<RecurrentForecaster>, 2> fits;
};

/// Trials of several variants, with validation as one fold and the test as another.
class Trials {
public:
    Trials(const Tournament& tournament, std::string_view baseline, std::vector<Variant> variants,
           const std::string& stage, const Monitor& monitor)
        : tournament_(tournament),
          variants_(std::move(variants)),
          folds_{joinedFolds(tournament.split().validation), joinedFolds(tournament.split().test)},
          baseline_(tournament.log()) {
        const DailyLog& log = tournament.log();
        for (const Variant& variant : variants_) {
            for (int seed = 1; seed <= seeds(); ++seed)
                trials_.push_back({&variant, seed, Forecasts(log)});
        }
        std::array<std::shared_ptr<const Forecaster>, 2> baselines;
        for (std::size_t part = 0; part < folds_.size(); ++part) {
            const Fold& fold = folds_.at(part);
            baselines.at(part) = tournament.fitAt(baseline, fold.firstOrigin, monitor.silent());
            baseline_.fill(*baselines.at(part), fold.firstOrigin, fold.endOrigin, monitor);
        }
        std::atomic<int> done = 0;
        parallelFor(2 * trials_.size(), [&](std::size_t task) {
            monitor.throwIfCancelled();
            Trial& trial = trials_[trials_.size() - 1 - task / 2];
            const Fold& fold = folds_.at(task % 2);
            // Variants share their seeds, so that they differ by their settings alone.
            auto& fit = trial.fits.at(task % 2) = std::make_shared<RecurrentForecaster>(
                baselines.at(task % 2), trial.variant->settings,
                RandomStream(tournament.options().seed,
                             fmt::format("network seed {}", trial.seed)));
            fit->fit(LogView(log, fold.firstOrigin), monitor.silent());
            trial.forecasts.fill(*fit, fold.firstOrigin, fold.endOrigin, monitor);
            monitor.report(stage, ++done / (2.0 * static_cast<double>(trials_.size())));
        });
    }

    [[nodiscard]] int seeds() const { return tournament_.options().settings.whole("seeds"); }
    [[nodiscard]] const Forecasts& baseline() const { return baseline_; }
    [[nodiscard]] const std::vector<Trial>& all() const { return trials_; }

    void record(TrainingResult& result, bool checkpoints) const {
        for (const Trial& trial : trials_) {
            for (std::size_t part = 0; part < folds_.size(); ++part) {
                const Label label{trial.variant->name, trial.seed,
                                  dayOf(tournament_, folds_.at(part).firstOrigin)};
                addEpochs(result, label, *trial.fits.at(part));
                if (checkpoints) addCheckpoint(result, label, *trial.fits.at(part));
            }
        }
    }

private:
    const Tournament& tournament_;
    std::vector<Variant> variants_;
    std::array<Fold, 2> folds_;
    Forecasts baseline_;
    std::vector<Trial> trials_;
};

/// A row for each run of rows that share their first cell, with the mean of every figure after the
/// seed, and the deviation of those named in `spreads`.
Sheet overSeeds(const Sheet& runs, const std::vector<std::string>& spreads) {
    Sheet summary{.headings = {runs.headings.front()}};
    const auto figures = std::span(runs.headings).subspan(2);
    const auto spread = [&](const Sheet::Heading& h) {
        return std::ranges::count(spreads, h.key) > 0;
    };
    for (const Sheet::Heading& heading : figures) {
        summary.headings.push_back(heading);
        if (spread(heading)) summary.headings.push_back({heading.key + "_sd", "± over seeds"});
    }
    for (const auto& run : runs.rows) {
        if (!summary.rows.empty() && summary.rows.back().front() == run.front()) continue;
        const Sheet own = runs.where(runs.headings.front().key, run.front());
        summary.rows.push_back({run.front()});
        for (const Sheet::Heading& heading : figures) {
            summary.rows.back().emplace_back(meanOf(own.numbers(heading.key)));
            if (spread(heading))
                summary.rows.back().emplace_back(deviationOf(own.numbers(heading.key)));
        }
    }
    return summary;
}

/// The shares of the test days on which the forecast is above its ceiling, and above its souring
/// limit, of those days that have one.
struct Violations {
    Violations(const DailyLog& log, const Forecasts& forecasts, const std::vector<int>& rows) {
        const auto count = [](std::vector<double>& into, double forecast, double limit) {
            if (!std::isnan(limit)) into.push_back(forecast > limit ? 100 : 0);
        };
        for (const int row : rows) {
            const double forecast = forecasts.at(row, log.horizon);
            const double most = ceilingsOf(LogView(log, row - log.horizon)).back();
            count(ceiling, forecast, most);
            if (!std::isnan(most)) excess.push_back(std::max(0.0, forecast - most));
            count(souring, forecast, souringLimit(LogView(log, row), row - log.horizon, row));
        }
    }

    std::vector<double> ceiling;
    std::vector<double> excess;  ///< Over the ceiling, in the target's unit.
    std::vector<double> souring;
};

}  // namespace

void recordNetworks(const Tournament& tournament, TrainingResult& result) {
    for (const Tournament::Entrant& entrant : tournament.entrants()) {
        for (std::size_t fold = 0; fold < entrant.fits.size(); ++fold) {
            const auto* network =
                dynamic_cast<const RecurrentForecaster*>(entrant.fits[fold].get());
            if (network == nullptr) break;
            if (result.sheet("epochs") == nullptr) {
                result.sheets.push_back(
                    {.id = "epochs",
                     .title = "Epochs",
                     .finding =
                         "Each network stops early on the last sixth of its own training days, "
                         "and keeps its best epoch.",
                     .headings = {{"network", "Network"},
                                  {"window", "Window (d)"},
                                  {"seed", "Seed"},
                                  {"trained_to", "Trained to"},
                                  {"epoch", "Epoch"},
                                  {"training_rmse", withUnit("Training RMSE", result.unit)},
                                  {"held_out_rmse", "Held-out RMSE"}}});
            }
            const Label label{entrant.name, 1,
                              dayOf(tournament, tournament.folds()[fold].firstOrigin)};
            addEpochs(result, label, *network);
            if (fold + 1 == entrant.fits.size()) addCheckpoint(result, label, *network);
        }
    }
}

void studyWindows(const Tournament& tournament, TrainingResult& result, const Monitor& monitor) {
    std::vector<Variant> variants;
    for (const int days : {3, 7, 14, 28}) {
        variants.push_back({"window study", NetworkSettings::plain(tournament.options().settings)});
        variants.back().settings.windowDays = days;
    }
    const Trials trials(tournament, kPersistence, variants, "Window study", monitor);
    trials.record(result, true);

    const Scorer scorer(tournament.log(), tournament.split());
    const int horizon = tournament.log().horizon;
    const double baseline = trials.baseline().rmse(horizon, scorer.testRows());
    Sheet runs{.id = "window-seeds",
               .title = "Window study by seed",
               .headings = {{"window", "Window (d)"},
                            {"seed", "Seed"},
                            {"validation_rmse", withUnit("Validation RMSE", result.unit)},
                            {"rmse", "Test RMSE"},
                            {"skill_percent", "Skill (%)"},
                            {"epochs", "Epochs"}}};
    for (const Trial& trial : trials.all()) {
        const ModelScore score = scorer.score({}, trial.forecasts, horizon);
        runs.rows.push_back({1.0 * trial.variant->settings.windowDays, 1.0 * trial.seed,
                             score.validationRmse, score.test.rmse,
                             skillPercent(score.test.rmse, baseline),
                             static_cast<double>(trial.fits.back()->epochs().size())});
    }

    Sheet sheet = overSeeds(runs, {"validation_rmse", "rmse"});
    const std::vector<double> errors = sheet.numbers("validation_rmse");
    const auto best = std::ranges::min_element(errors) - errors.begin();
    const double lead = std::ranges::max(errors) - errors[best];
    sheet.id = "windows";
    sheet.title = "Window study";
    sheet.finding = fmt::format(
        "Over {} seeds, a window of {} days is best on validation{}. Persistence's test RMSE is "
        "{}.",
        trials.seeds(), sheet.numbers("window")[best],
        lead < meanOf(sheet.numbers("validation_rmse_sd"))
            ? ", but the windows differ by less than the seeds do"
            : "",
        formatQuantity(baseline, result.unit));
    result.sheets.push_back(std::move(sheet));
    result.sheets.push_back(std::move(runs));
}

void studyAblation(const Tournament& tournament, TrainingResult& result, const Monitor& monitor) {
    const NetworkSettings full = NetworkSettings::physicsGuided(tournament.options().settings);
    const auto [bounds, souring, size] = full.penalties;
    std::vector<Variant> variants;
    for (const auto& [name, penalties] : std::vector<std::pair<std::string, Penalties>>{
             {"no physics terms", {}},
             {"bounds only", {.bounds = bounds}},
             {"stability only", {.souring = souring}},
             {"size only", {.size = size}},
             {"all terms", full.penalties},
             {"physics terms ×10", {10 * bounds, 10 * souring, size}}}) {
        variants.push_back({name, full});
        variants.back().settings.penalties = penalties;
    }
    const std::string& baseline = tournament.options().baseline;
    const Trials trials(tournament, baseline, variants, "Ablation", monitor);
    trials.record(result, false);

    const DailyLog& log = tournament.log();
    const Scorer scorer(log, tournament.split());
    Sheet runs{.id = "ablation-seeds",
               .title = "Ablation by seed",
               .headings = {{"setting", "Setting"},
                            {"seed", "Seed"},
                            {"lambda_bounds", "λ₁"},
                            {"lambda_stability", "λ₂"},
                            {"lambda_size", "λ₃"},
                            {"rmse", withUnit("RMSE", result.unit)},
                            {"ceiling_violations_percent", "Over ceiling (%)"},
                            {"ceiling_excess", "Excess"},
                            {"stability_violations_percent", "Yield up (%)"},
                            {"coverage_percent", "90 % covers (%)"}}};
    const auto addRun = [&](const std::string& name, int seed, const Penalties& penalties,
                            const Forecasts& forecasts) {
        const ModelScore score = scorer.score({}, forecasts, log.horizon);
        const Violations violations(log, forecasts, scorer.testRows());
        runs.rows.push_back({name, 1.0 * seed, penalties.bounds, penalties.souring, penalties.size,
                             score.test.rmse, meanOf(violations.ceiling), meanOf(violations.excess),
                             meanOf(violations.souring), score.coveragePercent});
    };
    addRun(baseline + " alone", 1, {kMissing, kMissing, kMissing}, trials.baseline());
    for (const Trial& trial : trials.all())
        addRun(trial.variant->name, trial.seed, trial.variant->settings.penalties, trial.forecasts);

    const Violations judged(log, trials.baseline(), scorer.testRows());
    Sheet sheet = overSeeds(runs, {"rmse"});
    sheet.id = "ablation";
    sheet.title = "Ablation";
    sheet.finding = fmt::format(
        "Means over {} seeds on the {} test days, with λ₁ on bounds, λ₂ on stability and λ₃ on "
        "size.  The violations are shares of the {} days with a "
        "ceiling, and of the {} on which VFA/ALK worsened to Warning or Critical. Persistence's "
        "RMSE is {}.",
        trials.seeds(), scorer.testRows().size(), judged.ceiling.size(), judged.souring.size(),
        formatQuantity(result.scoreOf(kPersistence).test.rmse, result.unit));
    result.sheets.push_back(std::move(sheet));
    result.sheets.push_back(std::move(runs));
}

}  // namespace digestwin
