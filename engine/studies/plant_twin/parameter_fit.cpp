#include "studies/plant_twin/parameter_fit.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "core/threads.h"
#include "learn/metrics.h"
#include "studies/explore/range.h"

namespace digestwin {
namespace {

constexpr std::size_t kMostProposed = 8;
constexpr std::size_t kMostFitted = 30;

struct Unknown {
    Parameter parameter;
    Bound bound;
};

Unknown unknownOf(const FitRequest& request, const Scenario& scenario, const PlantRecord& record) {
    const Parameter parameter = describeTwinValue(scenario, record, request.key);
    if (parameter.whole)
        throw InputError("{} takes whole values, so it cannot be fitted.", request.key);
    if (!actsOnDrivenTwin(*scenario.model, request.key))
        throw InputError("{} comes from the log, so it cannot be fitted. Fit {} instead.",
                         request.key, inQuotes(record.feeds.front().strength().key));
    const double value = twinValue(scenario, request.key);
    Bound bound{value, request.low, request.high};
    if (std::isnan(bound.low)) {
        bound.low = parameter.minimum;
        bound.high = parameter.maximum;
        // A logarithmic range has to stop short of zero.
        if (parameter.scale == Scale::Log && bound.low == 0) bound.low = value / 100;
    }
    parameter.check(bound.low);
    parameter.check(bound.high);

    bound.logarithmic = parameter.scale == Scale::Log && bound.low > 0;
    bound.guess = std::clamp(value, bound.low, bound.high);
    return {parameter, bound};
}

std::vector<FitRequest> requestsFor(const std::vector<std::string>& keys) {
    std::vector<FitRequest> requests;
    for (const std::string& key : keys) requests.push_back({key});
    return requests;
}

/// The first, and then those of the second that are new.
std::vector<FitRequest> merged(std::vector<FitRequest> first,
                               const std::vector<FitRequest>& second) {
    for (const FitRequest& request : second) {
        if (std::ranges::count(first, request.key, &FitRequest::key) == 0) first.push_back(request);
    }
    return first;
}

class Calibrator {
public:
    Calibrator(const Scenario& scenario, PlantRecord record, const FitPlan& plan,
               const Monitor& monitor)
        : record_(std::move(record)), plan_(plan), monitor_(monitor), result_{scenario} {
        record_.bridgeGaps(plan.endDay);
        for (Measured& measured : record_.measured) measured.setFloor(plan.endDay);
        for (int day = 0; day < plan.endDay; ++day) {
            for (std::size_t i = 0; record_.scored[day] && i < record_.measured.size(); ++i) {
                const Measured& measured = record_.measured[i];
                if (std::isnan(measured.values[day])) continue;
                samples_.push_back({i, day});
                readings_.push_back(measured.judged(measured.values[day]));
            }
        }
        const std::size_t fewest = 10 + 2 * plan.requests.size();
        if (samples_.size() < fewest)
            throw InputError(
                "There are {} measurements to fit to, after the warm-up and before the later "
                "days. A fit needs {}.",
                samples_.size(), fewest);
    }

    ParameterFit run() && {
        const bool proposing = plan_.requests.empty();
        std::vector<FitRequest> chosen = plan_.requests;
        const std::vector<FitRequest> usual = requestsFor(usualFitKeys(result_.scenario, record_));
        matchGas(proposing ? usual : chosen);
        const std::vector<FitRequest> proposed = rank(merged(chosen, usual), 0);
        if (proposing) chosen = proposed;
        if (chosen.empty())
            throw InputError(
                "These measurements identify no parameter. Replay the log, and check that the "
                "twin's volume and feed are about right.");
        fit(chosen, 1);
        if (const auto moved = proposing ? matchVfa(usual) : std::vector<FitRequest>();
            !moved.empty()) {
            chosen = merged(chosen, moved);
            fit(chosen, 1);
        }
        // What matters may only show nearer to the truth.
        if (proposing) chosen = rank(merged(chosen, usual), chosen.size());
        fit(withDoubtedInputs(chosen), plan_.starts);
        return std::move(result_);
    }

private:
    /// Scales the strengths among the requests together, if the gas is far off: then every
    /// parameter would seem to do the same.
    void matchGas(const std::vector<FitRequest>& requests) {
        constexpr double kNearEnough = 0.3;
        std::vector<FitRequest> strengths = requests;
        std::erase_if(strengths,
                      [](const auto& own) { return !own.key.starts_with(kStrengthPrefix); });
        if (strengths.empty() || !isGas(record_.measured.front().role)) return;
        for (int round = 0; round < 3; ++round) {
            const SeriesProblem problem = problemOf(strengths);
            const double excess = usualExcessOf(0);
            if (!(std::abs(excess) > kNearEnough)) return;
            for (std::size_t i = 0; i < strengths.size(); ++i) {
                const Bound& bound = problem.bounds[i];
                setValue(result_.scenario, i,
                         std::clamp(bound.guess * std::exp(-excess), bound.low, bound.high));
            }
        }
    }

    [[nodiscard]] double usualExcessOf(std::size_t series) {
        std::vector<double> errors = errorsAt(std::vector<SeriesProblem::Point>(1)).front();
        for (std::size_t i = 0; i < errors.size(); ++i) {
            if (samples_[i].series != series) errors[i] = kMissing;
        }
        return quantileOf(errors, 0.5);
    }

    /// Where the twin has a small part of the measured VFA, no small step shows what would help. So
    /// this tries large ones of each kinetic parameter, takes the best, and returns its request.
    std::vector<FitRequest> matchVfa(std::vector<FitRequest> requests) {
        const auto vfa = std::ranges::find(record_.measured, Role::Vfa, &Measured::role);
        if (vfa == record_.measured.end() || !(usualExcessOf(vfa - record_.measured.begin()) < -1))
            return {};
        std::erase_if(requests, [&](const FitRequest& own) {
            return describeTwinValue(result_.scenario, record_, own.key).group != "Kinetics";
        });
        const SeriesProblem problem = problemOf(requests);
        SeriesProblem::Point guesses;
        for (const Bound& bound : problem.bounds) guesses.push_back(bound.guess);
        std::vector<SeriesProblem::Point> points;
        constexpr std::array kFactors{0.2, 0.45, 4.0, 15.0};
        for (std::size_t i = 0; i < guesses.size(); ++i) {
            for (const double factor : kFactors)
                points.emplace_back(guesses)[i] =
                    std::clamp(factor * guesses[i], problem.bounds[i].low, problem.bounds[i].high);
        }
        points.push_back(guesses);
        std::vector<double> sizes;
        for (const std::vector<double>& errors : errorsAt(points))
            sizes.push_back(std::transform_reduce(errors.begin(), errors.end(), 0.0, std::plus(),
                                                  [](double error) { return std::abs(error); }));
        const std::size_t best = std::ranges::min_element(sizes) - sizes.begin();
        const std::size_t moved = best / kFactors.size();
        if (sizes[best] > 0.9 * sizes.back()) return {};
        setValue(result_.scenario, moved, points[best][moved]);
        return {requests[moved]};
    }

    /// The first `kept` come first.
    std::vector<Sensitivity> sensitivitiesOf(const std::vector<FitRequest>& requests,
                                             std::size_t kept) {
        monitor_.report("Ranking sensitivities", 0);
        return rankSensitivities(problemOf(requests), kMostProposed, kept);
    }

    /// Returns those that it proposes.
    std::vector<FitRequest> rank(const std::vector<FitRequest>& requests, std::size_t kept) {
        const std::vector<Sensitivity> ranks = sensitivitiesOf(requests, kept);
        std::vector<FitRequest> proposed;
        result_.ranked.clear();
        for (std::size_t i = 0; i < ranks.size(); ++i) {
            result_.ranked.push_back({parameters_[i], ranks[i]});
            if (ranks[i].proposed) proposed.push_back(requests[i]);
        }
        std::ranges::stable_sort(result_.ranked, std::greater(),
                                 [](const auto& ranked) { return ranked.sensitivity.effect; });
        return proposed;
    }

    /// Adds the trust in each input that the measurements do not bear out.
    std::vector<FitRequest> withDoubtedInputs(std::vector<FitRequest> chosen) {
        constexpr double kLeastUrge = 1.5;
        std::vector<FitRequest> trusts;
        for (const Parameter& trust : trustParameters()) trusts.push_back({trust.key});
        const std::vector<FitRequest> all = merged(chosen, trusts);
        const std::vector<Sensitivity> ranks = sensitivitiesOf(all, chosen.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (ranks[i].urge > kLeastUrge) chosen.push_back(all[i]);
        }
        return chosen;
    }

    void fit(const std::vector<FitRequest>& requests, int starts) {
        result_.fit =
            fitSeries(problemOf(requests), starts, RandomStream(plan_.seed, "starts"), monitor_);
        result_.fitted = parameters_;
        for (std::size_t i = 0; i < requests.size(); ++i)
            setValue(result_.scenario, i, result_.fit.estimates[i].value);
    }

    /// The solver's rounding may overstep a bound.
    void setValue(Scenario& scenario, std::size_t i, double value) const {
        const Parameter& parameter = parameters_[i];
        setTwinValue(scenario, parameter.key,
                     std::clamp(value, parameter.minimum, parameter.maximum));
    }

    /// It holds until the next one is made.
    SeriesProblem problemOf(const std::vector<FitRequest>& requests) {
        SeriesProblem problem{.samples = samples_, .slopesAreCheap = !stiff_};
        parameters_.clear();
        for (const FitRequest& request : requests) {
            auto [parameter, bound] = unknownOf(request, result_.scenario, record_);
            parameters_.push_back(std::move(parameter));
            problem.bounds.push_back(bound);
        }
        problem.errorsAt = std::bind_front(&Calibrator::errorsAt, this);
        return problem;
    }

    std::vector<std::vector<double>> errorsAt(std::span<const SeriesProblem::Point> points) {
        // The lanes of a group take the same steps, and so share their error. Each group also
        // solves the last point, so that this error drops out of the slopes.
        const std::size_t size = stiff_ ? 1 : DayLanes::kBestCount - 1;
        const std::size_t others = points.size() - (stiff_ ? 0 : 1);
        const std::size_t groups = std::max<std::size_t>(1, (others + size - 1) / size);
        std::vector<std::vector<std::vector<double>>> solved(groups);
        const auto solve = [&](std::size_t group) {
            const auto own =
                points.first(std::min(others, (group + 1) * size)).subspan(group * size);
            std::vector<SeriesProblem::Point> members(own.begin(), own.end());
            if (!stiff_) members.push_back(points.back());
            solved[group] = solveTogether(members);
        };
        if (plan_.threads && groups > 1) {
            parallelFor(groups, solve);
        } else {
            for (std::size_t group = 0; group < groups; ++group) solve(group);
        }
        result_.runs += static_cast<int>(points.size());

        std::vector<std::vector<double>> errors;
        for (std::size_t i = 0; i < others; ++i) {
            auto& group = solved[i / size];
            std::vector<double>& own = errors.emplace_back(std::move(group[i % size]));
            for (std::size_t k = 0; !stiff_ && i >= size && k < own.size(); ++k)
                own[k] += solved.front().back()[k] - group.back()[k];
        }
        if (!stiff_) errors.push_back(std::move(solved.front().back()));
        return errors;
    }

    [[nodiscard]] std::vector<std::vector<double>> solveTogether(
        std::span<const SeriesProblem::Point> points) const {
        constexpr double kErrorOfAStall = 3;
        const std::size_t count = points.size();
        std::vector<Scenario> scenarios(count, result_.scenario);
        std::deque<DrivenTwin> twins;
        std::vector<DaySolver*> solvers;
        std::vector<std::vector<DayInput>> runIns;
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t k = 0; k < points[i].size(); ++k)
                setValue(scenarios[i], k, points[i][k]);
            solvers.push_back(&twins.emplace_back(scenarios[i], record_).tanks);
            runIns.push_back(twins.back().runIn());
        }
        DayLanes lanes(solvers);
        std::vector<DayInput> inputs(count);
        std::vector errors(count, std::vector<double>(samples_.size()));
        std::size_t next = 0;
        for (int day = -static_cast<int>(runIns.front().size()); next < samples_.size(); ++day) {
            monitor_.throwIfCancelled();
            for (std::size_t i = 0; i < count; ++i)
                inputs[i] = day < 0 ? runIns[i].end()[day] : twins[i].inputOn(day);
            lanes.advance(inputs);
            for (; next < samples_.size() && samples_[next].day == day; ++next) {
                const Measured& measured = record_.measured[samples_[next].series];
                for (std::size_t i = 0; i < count; ++i)
                    errors[i][next] = lanes.stalled(i) ? kErrorOfAStall
                                                       : measured.judged(twins[i].read(measured)) -
                                                             readings_[next];
            }
        }
        return errors;
    }

    PlantRecord record_;
    const FitPlan& plan_;
    const Monitor& monitor_;
    std::vector<SeriesProblem::Sample> samples_;
    std::vector<double> readings_;  ///< Of each sample, as it is judged.
    std::vector<Parameter> parameters_;
    ParameterFit result_;
    bool stiff_ = !DayLanes::serves(result_.scenario);
};

}  // namespace

FitRequest FitRequest::parse(const std::string& text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos) return {std::string(trimmed(text))};
    const std::string key(trimmed(std::string_view(text).substr(0, equals)));
    const auto [low, high] = parseSpan(std::string_view(text).substr(equals + 1), key);
    return {key, low, high};
}

std::vector<std::string> usualFitKeys(const Scenario& scenario, const PlantRecord& record) {
    const Model& model = *scenario.model;
    std::vector<std::string> keys;
    for (const FeedStream& feed : record.feeds) keys.push_back(feed.strength().key);
    for (const Parameter& parameter : model.parameters) {
        const auto feed = std::ranges::find(model.feeds, parameter.key, &FeedQuantity::key);
        const bool buffers = feed != model.feeds.end() &&
                             std::ranges::count(model.bicarbonate, feed->state,
                                                &std::pair<std::size_t, double>::first) > 0;
        const bool makeUp = feed != model.feeds.end() && feed - model.feeds.begin() > 1 &&
                            (parameter.group == "Feed" || buffers);
        if ((parameter.group == "Kinetics" || makeUp || parameter.key == "season_amplitude") &&
            scenario.parameters[parameter.key] > 0)
            keys.push_back(parameter.key);
    }
    return keys;
}

ParameterFit fitParameters(const Scenario& scenario, PlantRecord record, const FitPlan& plan,
                           const Monitor& monitor) {
    if (plan.requests.size() > kMostFitted)
        throw InputError("A fit takes {} parameters at most.", kMostFitted);
    for (const FitRequest& request : plan.requests) {
        if (std::ranges::count(plan.requests, request.key, &FitRequest::key) > 1)
            throw InputError("{} is to be fitted twice. Name it once.", inQuotes(request.key));
    }
    return Calibrator(scenario, std::move(record), plan, monitor).run();
}

}  // namespace digestwin
