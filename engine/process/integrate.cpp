#include "process/integrate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "process/solver/day_solver.h"

namespace digestwin {
namespace {

/// Solves each day explicitly if it can, and implicitly if it must.
class SwitchingSolver {
public:
    SwitchingSolver(const AnyKinetics& kinetics, const CascadeState& shape,
                    const SolverOptions& options)
        : explicit_(makeExplicitSolver(kinetics, shape, options.relativeTolerance)),
          implicit_(makeImplicitSolver(kinetics, shape, options.relativeTolerance)),
          mostExplicitSteps_(options.mostExplicitSteps) {}

    bool advance(const DayConditions& conditions, CascadeState& state) {
        constexpr int kLongestWait = 32;
        constexpr int kMostImplicitSteps = 200'000;
        if (daysToRetry_ > 0) {
            --daysToRetry_;
        } else if (explicit_->advance(conditions, state, mostExplicitSteps_)) {
            nextWait_ = 0;
            return true;
        } else {
            daysToRetry_ = nextWait_;
            nextWait_ = std::min(2 * nextWait_ + 1, kLongestWait);
        }
        ++implicitDays_;
        return implicit_->advance(conditions, state, kMostImplicitSteps);
    }

    [[nodiscard]] int implicitDays() const { return implicitDays_; }

private:
    std::unique_ptr<DaySolver> explicit_;
    std::unique_ptr<DaySolver> implicit_;
    int mostExplicitSteps_;
    int daysToRetry_ = 0;
    int nextWait_ = 0;
    int implicitDays_ = 0;
};

/// The parameter's value or, where a file supplies it, that of the file's first day.
double valueBeforeStart(const Scenario& scenario, const std::string& key) {
    const Column* recorded =
        scenario.recordedFeed ? scenario.recordedFeed->table.find(key) : nullptr;
    return recorded != nullptr ? recorded->values.front() : scenario.parameters[key];
}

CascadeState givenStart(const Scenario& scenario) {
    const std::vector<StateVariable>& states = scenario.model->states;
    CascadeState state(scenario.tanks(), states.size());
    for (std::size_t i = 0; i < states.size(); ++i) {
        std::fill_n(&state.at(0, i), state.room(), valueBeforeStart(scenario, states[i].startKey));
    }
    return state;
}

/// Runs on the mean feed at a T_factor of 1 until nothing changes. False if that is not reached.
bool settle(const Scenario& scenario, CascadeState& state, const SolverOptions& options,
            const Monitor& monitor) {
    constexpr int kMostDays = 20'000;
    constexpr double kDailyChange = 1e-7;
    const Model& model = *scenario.model;
    const auto meanOf = [&](const FeedQuantity& feed) {
        const Column* recorded =
            scenario.recordedFeed ? scenario.recordedFeed->table.find(feed.key) : nullptr;
        if (recorded == nullptr) return scenario.parameters[feed.key];
        return std::reduce(recorded->values.begin(), recorded->values.end()) /
               static_cast<double>(recorded->values.size());
    };
    std::vector<double> feedStates(model.states.size());
    for (const FeedQuantity& feed : model.feeds) {
        if (feed.state) feedStates[*feed.state] = meanOf(feed);
    }
    const DayConditions conditions{
        .dilutionPerDay =
            meanOf(model.feeds.front()) * scenario.tanks() / scenario.parameters["volume"],
        .feedStates = feedStates};

    SwitchingSolver solver(kineticsOf(model, scenario.parameters), state, options);
    CascadeState before = state;
    for (int day = 0; day < kMostDays && !monitor.stop.stop_requested(); ++day) {
        if (!solver.advance(conditions, state)) return false;
        bool moved = false;
        for (std::size_t i = 0; i < model.states.size(); ++i) {
            for (std::size_t tank = 0; tank < state.tanks(); ++tank) {
                const double now = state.at(tank, i);
                moved |= std::abs(now - before.at(tank, i)) > kDailyChange * (now + 1e-2);
            }
        }
        if (!moved) return true;
        before = state;
    }
    return false;
}

}  // namespace

Trajectory integrate(const Scenario& scenario, const Forcing& forcing, const SolverOptions& options,
                     const Monitor& monitor) {
    const Model& model = *scenario.model;
    CascadeState state = givenStart(scenario);
    Trajectory result{.tanks = state.tanks(), .variables = model.states.size() + kMeters};
    result.settled = !scenario.steadyStart || settle(scenario, state, options, monitor);
    result.values.resize((scenario.days() + 1) * result.tanks * result.variables);
    auto free = result.values.begin();
    const auto record = [&] {
        for (std::size_t tank = 0; tank < result.tanks; ++tank) {
            for (std::size_t i = 0; i < result.variables; ++i) *free++ = state.at(tank, i);
        }
    };
    record();

    std::vector<double> feedStates(model.states.size());
    for (const Epoch& epoch : forcing.epochs()) {
        SwitchingSolver solver(kineticsOf(model, epoch.parameters), state, options);
        for (int day = epoch.from + 1; day <= epoch.to; ++day) {
            forcing.fillFeedStates(day, feedStates);
            const DayConditions conditions{forcing.flowM3PerDay(day) / epoch.tankVolumeM3,
                                           feedStates, epoch.seasonOf(day)};
            const bool cancelled = monitor.stop.stop_requested();
            if (cancelled || !solver.advance(conditions, state)) {
                result.outcome = cancelled ? Outcome::Cancelled : Outcome::Stalled;
                return result;
            }
            record();
            result.days = day;
        }
        result.implicitDays += solver.implicitDays();
    }
    return result;
}

}  // namespace digestwin
