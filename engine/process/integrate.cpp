#include "process/integrate.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "process/solver/switching_solver.h"

namespace digestwin {
namespace {

std::size_t variablesOf(const Scenario& scenario) {
    return std::visit([]<class Kinetics>(const Kinetics&) { return kVariablesOf<Kinetics>; },
                      kineticsOf(*scenario.model, scenario.parameters));
}

CascadeState givenStart(const Scenario& scenario, std::size_t variables) {
    const std::vector<StateVariable>& states = scenario.model->states;
    CascadeState state(scenario.tanks(), variables);
    for (std::size_t i = 0; i < states.size(); ++i) {
        // Where a file supplies it, it is that of the file's first day.
        const Column* recorded = scenario.recorded(states[i].startKey);
        std::fill_n(&state.at(0, i), state.room(),
                    recorded != nullptr ? recorded->values.front()
                                        : scenario.parameters[states[i].startKey]);
    }
    return state;
}

/// Runs on the mean feed, at the first day's temperature and without the season, until nothing
/// changes. False if that is not reached. The flow rises from nothing over `risingDays`.
bool runToRest(const Scenario& scenario, const Stretch& first, CascadeState& state,
               const SolverOptions& options, const Watch& watch, int risingDays) {
    constexpr int kMostDays = 20'000;
    constexpr double kDailyChange = 1e-7;
    const Model& model = *scenario.model;
    const std::vector<double> means = feedMeansOf(scenario);
    std::vector<double> feedStates(model.states.size());
    fillFeedStates(model, std::span(means).subspan(1), feedStates);
    const double dilution = means.front() * scenario.tanks() / scenario.parameters["volume"];
    Conditions conditions{addDose(model, scenario.parameters["bicarbonate"], dilution, feedStates),
                          feedStates, SeasonOfDay(first.response), first.celsius};

    SwitchingSolver solver(kineticsOf(model, scenario.parameters), state, options);
    CascadeState before = state;
    const double full = conditions.dilutionPerDay;
    for (int day = 0; day < kMostDays && !watch.stop.stop_requested(); ++day) {
        conditions.dilutionPerDay = day < risingDays ? full * (day + 1) / risingDays : full;
        if (!solver.advance(conditions, state, watch)) return false;
        bool moved = day < risingDays;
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

/// The full load at once can sour start states that a slow start would bring to work, as a real
/// plant has been. So if the first tank loses a population, that is tried too.
bool settle(const Scenario& scenario, const Stretch& first, CascadeState& state,
            const SolverOptions& options, const Watch& watch) {
    constexpr int kRisingDays = 400;
    constexpr double kLost = 1e-4;
    const auto alive = [&](CascadeState& own) {
        return std::ranges::all_of(scenario.model->populations, [&](const Population& population) {
            return own.at(0, population.state) > kLost;
        });
    };
    CascadeState gentle = state;
    const bool settled = runToRest(scenario, first, state, options, watch, 0);
    if (alive(state) || !runToRest(scenario, first, gentle, options, watch, kRisingDays) ||
        !alive(gentle))
        return settled;
    state = gentle;
    return true;
}

/// Follows a forcing, and writes a trajectory.
class Integrator {
public:
    Integrator(const Scenario& scenario, const Forcing& forcing, const SolverOptions& options,
               const Monitor& monitor)
        : model_(*scenario.model),
          forcing_(forcing),
          options_(options),
          next_(forcing.stretches().begin()),
          result_{.tanks = static_cast<std::size_t>(scenario.tanks()),
                  .variables = variablesOf(scenario),
                  .rows = -1},
          state_(givenStart(scenario, result_.variables)),
          watch_{.reached = [this] { pass(); }, .stop = monitor.stop} {
        result_.settled =
            !scenario.steadyStart || settle(scenario, *next_, state_, options, watch_);
        result_.values.resize((scenario.days() * scenario.rowsPerDay() + 1) * result_.tanks *
                              result_.variables);
        record(true);
    }

    Trajectory run() && {
        std::vector<double> feedStates(model_.states.size());
        while (next_ != forcing_.stretches().end()) {
            const Stretch& first = *next_;
            if (!solver_ || first.epoch != std::prev(next_)->epoch)
                solver_ = std::make_unique<SwitchingSolver>(
                    kineticsOf(model_, forcing_.epochOf(first).parameters), state_, options_);
            const Conditions conditions{
                forcing_.fillInflow(first, feedStates),
                feedStates,
                forcing_.seasonOf(first),
                first.celsius,
                first.from / double{kDay},
                solver_->alwaysImplicit() ? endOfSameness() : first.to / double{kDay}};
            if (watch_.stop.stop_requested() || !solver_->advance(conditions, state_, watch_)) {
                result_.outcome =
                    watch_.stop.stop_requested() ? Outcome::Cancelled : Outcome::Stalled;
                result_.hardestState = solver_->hardestState();
                break;
            }
            pass();
        }
        return std::move(result_);
    }

private:
    /// Stretches that differ only in their time are one span, whose rows are interpolated.
    double endOfSameness() {
        const Stretch& first = *next_;
        const bool seasonal = forcing_.epochOf(first).seasonAmplitude != 0;
        times_.clear();
        for (auto s = next_; s != forcing_.stretches().end() && s->epoch == first.epoch &&
                             s->feed == first.feed && s->flowM3PerDay == first.flowM3PerDay &&
                             s->celsius == first.celsius && (!seasonal || s->day == first.day);
             ++s)
            times_.push_back(s->day - first.day + s->to / double{kDay});
        watch_.times = std::span(times_).first(times_.size() - 1);
        return times_.back();
    }

    /// The state is at the end of the next stretch.
    void pass() {
        if (solver_->wasImplicit() && std::exchange(lastImplicitDay_, next_->day) != next_->day)
            ++result_.implicitDays;
        record(next_++->endsRow);
    }

    void record(bool endsRow) {
        const std::size_t states = model_.states.size();
        double* values = &result_.values[(result_.rows + 1) * result_.tanks * result_.variables];
        for (std::size_t tank = 0; tank < result_.tanks; ++tank, values += result_.variables) {
            for (std::size_t i = 0; i < result_.variables; ++i)
                values[i] = state_.at(tank, i) + (i >= states && midRow_ ? values[i] : 0);
        }
        result_.rows += endsRow ? 1 : 0;
        midRow_ = !endsRow;
    }

    const Model& model_;
    const Forcing& forcing_;
    SolverOptions options_;
    std::vector<Stretch>::const_iterator next_;
    Trajectory result_;
    CascadeState state_;
    Watch watch_;
    std::vector<double> times_;
    std::unique_ptr<SwitchingSolver> solver_;
    int lastImplicitDay_ = -1;
    bool midRow_ = false;
};

}  // namespace

Trajectory integrate(const Scenario& scenario, const Forcing& forcing, const SolverOptions& options,
                     const Monitor& monitor) {
    return Integrator(scenario, forcing, options, monitor).run();
}

std::vector<double> startOf(const Scenario& scenario, const Stretch& first,
                            const SolverOptions& options, const Monitor& monitor) {
    CascadeState state = givenStart(scenario, variablesOf(scenario));
    if (scenario.steadyStart) settle(scenario, first, state, options, {.stop = monitor.stop});
    std::vector<double> start(state.tanks() * scenario.model->states.size());
    state.store(start, scenario.model->states.size());
    return start;
}

}  // namespace digestwin
