#include "studies/plant_twin/state_filter.h"

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "core/threads.h"
#include "learn/metrics.h"
#include "learn/series_fit.h"

namespace digestwin {
namespace {

constexpr double kDriftMemoryDays = 100;

/// Something that the filter corrects, in each member.
using Row = std::vector<double>;

/// Whitaker and Hamill's update by one measurement, which needs no perturbed copies of it.
void assimilate(std::vector<Row>& rows, std::size_t seen, double observed, double noise) {
    // A wild reading counts as one that is this many deviations off.
    constexpr double kMostSurprise = 3;
    const auto spare = static_cast<double>(rows[seen].size() - 1);
    const double expected = meanOf(rows[seen]);
    Row departures = rows[seen];
    for (double& departure : departures) departure -= expected;
    const auto covarianceWith = [&](const Row& row) {
        return std::transform_reduce(row.begin(), row.end(), departures.begin(), 0.0) / spare;
    };
    const double total = std::sqrt(covarianceWith(departures) + noise * noise);
    const double surprise =
        std::clamp(observed - expected, -kMostSurprise * total, kMostSurprise * total);
    const double narrowing = 1 / (1 + noise / total);
    for (Row& row : rows) {
        const double gain = covarianceWith(row) / (total * total);
        for (std::size_t member = 0; member < row.size(); ++member)
            row[member] += gain * (surprise - narrowing * departures[member]);
    }
}

class Filter {
public:
    Filter(const Scenario& scenario, const PlantRecord& record, const FilterPlan& plan,
           const Monitor& monitor)
        : model_(*scenario.model),
          record_(record),
          monitor_(monitor),
          result_{.firstDay = std::max(0, record.days() - plan.days), .drift = plan.drift} {
        const std::vector<double> start = replayAlone(scenario);
        measureNoise();
        for (int i = 0; i < plan.members; ++i) {
            TwinMember& member = result_.members.emplace_back(
                TwinMember{start, {}, RandomStream(plan.seed, fmt::format("member {}", i))});
            for (double& factor : member.logFactors)
                factor = plan.drift * std::sqrt(kDriftMemoryDays / 2) * member.random.normal();
            twins_.emplace_back(scenario, record);
        }
        result_.states.resize(start.size());
        result_.readings.resize(record.measured.size());
        firstFactor_ = start.size();
        firstReading_ = firstFactor_ + result_.factors.size();
        rows_.assign(firstReading_ + record.measured.size(), Row(plan.members));
    }

    CaughtUp run() && {
        for (int day = result_.firstDay; day < record_.days(); ++day) {
            monitor_.report("Catching up",
                            1.0 * (day - result_.firstDay) / (record_.days() - result_.firstDay));
            predict(day);
            for (std::size_t i = 0; i < record_.measured.size(); ++i) {
                const Measured& measured = record_.measured[i];
                // Gas follows the day's own feed, so it says little where that is a guess.
                const bool guessed = isGas(measured.role) && record_.isBridged(day);
                if (!std::isnan(measured.values[day]) && !guessed)
                    assimilate(rows_, firstReading_ + i, measured.judged(measured.values[day]),
                               noises_[i]);
            }
            correct();
        }
        return std::move(result_);
    }

private:
    /// Returns the states from which the filter starts.
    std::vector<double> replayAlone(const Scenario& scenario) {
        std::vector<double> start;
        result_.replayed =
            replay(scenario, record_, monitor_, [&](int done, const DaySolver& tanks) {
                if (done < result_.firstDay) return;
                const std::vector<double> states = tanks.states();
                if (done == result_.firstDay) start = states;
                result_.replayedStates.resize(states.size());
                for (std::size_t i = 0; done > result_.firstDay && i < states.size(); ++i)
                    result_.replayedStates[i].push_back(states[i]);
            });
        return start;
    }

    /// By how the replay's errors change from one sample to the next.
    void measureNoise() {
        constexpr double kLeastNoise = 0.01;
        constexpr double kLeastPhNoise = 0.004;
        constexpr double kUnknownNoise = 0.1;
        constexpr double kMostFeedScatter = 0.25;
        result_.feedScatter = kUnknownNoise;
        for (std::size_t i = 0; i < record_.measured.size(); ++i) {
            const Measured& measured = record_.measured[i];
            std::vector<double> errors;
            for (int day = 0; day < record_.days(); ++day) {
                if (record_.scored[day] && !std::isnan(measured.values[day]))
                    errors.push_back(measured.judged(result_.replayed[i][day]) -
                                     measured.judged(measured.values[day]));
            }
            noises_.push_back(std::max(errors.size() < 5 ? kUnknownNoise : scatterOf(errors),
                                       measured.role == Role::Ph ? kLeastPhNoise : kLeastNoise));
            if (i == 0 && isGas(measured.role))
                result_.feedScatter = std::min(noises_.back(), kMostFeedScatter);
        }
    }

    /// What is added to a state before its logarithm is taken, so that a trace cannot dominate.
    [[nodiscard]] double floorOf(std::size_t state) const {
        return std::max(1e-6, model_.states[state % model_.states.size()].trace) * 1e-3;
    }

    void predict(int day) {
        std::vector<TwinMember>& members = result_.members;
        std::vector<char> solved(members.size());
        parallelRanges(members.size(), [&](std::size_t i) {
            monitor_.throwIfCancelled();
            TwinMember& member = members[i];
            DrivenTwin& twin = twins_[i];
            twin.tanks.setStates(member.states);
            solved[i] = static_cast<char>(twin.tanks.advance(
                member.disturbed(twin.inputOn(day), result_.drift, result_.feedScatter)));
            member.states = twin.tanks.states();
            std::size_t row = 0;
            for (; row < firstFactor_; ++row)
                rows_[row][i] = std::log(member.states[row] + floorOf(row));
            for (const double factor : member.logFactors) rows_[row++][i] = factor;
            for (const Measured& measured : record_.measured)
                rows_[row++][i] = measured.judged(twin.read(measured));
        });
        const auto sound = static_cast<std::size_t>(std::ranges::find(solved, 1) - solved.begin());
        if (sound == solved.size()) refuseStall(record_, day);
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (solved[i] != 0) continue;
            members[i].states = members[sound].states;
            for (Row& row : rows_) row[i] = row[sound];
        }
    }

    /// Hands the rows back to the members, and records them.
    void correct() {
        constexpr double kMostFactor = 3;  // By which a day's measurements can move a state.
        std::vector<TwinMember>& members = result_.members;
        Row values(members.size());
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            for (std::size_t i = 0; i < members.size(); ++i) {
                values[i] = std::exp(rows_[row][i]);
                if (row < firstFactor_) {
                    double& state = members[i].states[row];
                    values[i] = state = std::clamp(values[i] - floorOf(row), state / kMostFactor,
                                                   state * kMostFactor);
                } else if (row < firstReading_) {
                    members[i].logFactors.at(row - firstFactor_) = rows_[row][i];
                } else {
                    values[i] =
                        std::max(0.0, values[i] - record_.measured[row - firstReading_].floor);
                }
            }
            fanOf(row).addDay(values);
        }
    }

    Fan& fanOf(std::size_t row) {
        if (row < firstFactor_) return result_.states[row];
        return row < firstReading_ ? result_.factors.at(row - firstFactor_)
                                   : result_.readings[row - firstReading_];
    }

    const Model& model_;
    const PlantRecord& record_;
    const Monitor& monitor_;
    CaughtUp result_;
    std::vector<DrivenTwin> twins_;
    std::vector<double> noises_;  ///< Of each measured column, as its errors are judged.
    std::vector<Row> rows_;       ///< The states, the factors and the readings.
    std::size_t firstFactor_ = 0;
    std::size_t firstReading_ = 0;
};

}  // namespace

DayInput TwinMember::disturbed(DayInput input, double drift, double scatter) {
    // Now and then a factor jumps, so that some member is near when the plant does.
    constexpr double kJumpChance = 0.03;
    constexpr double kJumpSize = 4;
    for (double& factor : logFactors) {
        const double size = random.uniform() < kJumpChance ? kJumpSize * drift : drift;
        factor += size * random.normal() - factor / kDriftMemoryDays;
    }
    input.codGPerL *= std::exp(logFactors[Strength] + scatter * (random.normal() - scatter / 2));
    input.buffer = std::exp(logFactors[Buffer]);
    input.activity = std::exp(logFactors[Activity]);
    return input;
}

CaughtUp filterStates(const Scenario& scenario, const PlantRecord& record, const FilterPlan& plan,
                      const Monitor& monitor) {
    constexpr double kMostValues = 1e8;
    const auto states = static_cast<double>(scenario.model->states.size()) * scenario.tanks();
    if (states * plan.members * std::min(plan.days, record.days()) > kMostValues)
        throw InputError("The filter would be too large. Lower members, filter_days or tanks.");
    return Filter(scenario, record, plan, monitor).run();
}

}  // namespace digestwin
