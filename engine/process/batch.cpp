#include "process/batch.h"

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "core/indexed_normals.h"
#include "core/text.h"
#include "core/threads.h"
#include "process/run.h"
#include "process/solver/member_solver.h"
#include "process/solver/switching_solver.h"

namespace digestwin {
namespace {

static_assert(Batch::kGroup == MemberSolver::kMostLanes);

std::optional<Tap> tapOf(const Probe& probe, const Model& model) {
    static constexpr std::array kAssays{
        Run::kVfaOverAlkalinity, Run::kVfa, Run::kAlkalinity, Run::kPh, Run::kTan,
        Run::kFreeAmmonia};
    if (probe.key == Run::kMethane) return Tap{.gases = 1};
    if (probe.key == Run::kBiogas && model.hasChemistry) return Tap{.gases = Hydrogen + 1};
    const auto assay = static_cast<Assay>(std::ranges::find(kAssays, probe.key) - kAssays.begin());
    if (assay <= (model.hasChemistry ? Assay::FreeAmmonia : Assay::Alkalinity)) {
        return Tap{.assay = assay,
                   .tank = probe.tank,
                   .lowest = assay == Assay::Ph || assay == Assay::Alkalinity};
    }
    const auto state = std::ranges::find(model.states, probe.key, &StateVariable::key);
    if (state == model.states.end()) return std::nullopt;
    return Tap{.state = static_cast<std::size_t>(state - model.states.begin()), .tank = probe.tank};
}

/// A feed quantity that each member multiplies by its own mean, its own daily draw, or both.
struct Factor {
    std::size_t feed;
    const FeedQuantity* quantity;
    std::optional<std::size_t> key;
    std::optional<IndexedNormals> normals;
};

/// Whether the forcing is in proportion to the mean of that feed quantity.
bool scalesForcing(const Scenario& scenario, std::string_view key) {
    const auto happensTo = [&](std::string_view own) {
        return std::ranges::count(scenario.schedule.events(), own, &Event::key) > 0;
    };
    // Without a heater, the flow also sets the temperature.
    const bool heated = scenario.parameters["heater"] == 1 && !happensTo("heater");
    return std::ranges::count(scenario.model->feeds, key, &FeedQuantity::key) > 0 &&
           !happensTo(key) && scenario.recorded(key) == nullptr && (heated || key != "Q_in");
}

/// A member on its way.
struct Runner {
    std::size_t index;
    Member values;
    std::vector<double> states;  ///< Tank after tank.
    std::unique_ptr<RollingForcing> ownForcing;
    const Forcing* forcing = nullptr;
    bool stalled = false;

    // As they were in its last stretch.
    std::unique_ptr<AnyKinetics> kinetics;
    std::optional<std::uint32_t> epoch;
    double celsius = kMissing;
    double tankLitres = 0;
    std::vector<double> variations;  ///< For each Factor.
    bool pulsed = false;

    [[nodiscard]] bool isReadyFor(const Stretch& stretch) const {
        return epoch == stretch.epoch && celsius == stretch.celsius;
    }
};

/// For a feed's quantities, and for the same as states.
struct Room {
    std::vector<double> feed, feedStates;
};

}  // namespace

std::optional<Extreme> extremeOf(const Model& model, std::string_view key) {
    const std::optional<Tap> tap = tapOf({std::string(key)}, model);
    if (!tap) return std::nullopt;
    return tap->lowest ? Extreme::Lowest : Extreme::Highest;
}

class Batch::Runs {
public:
    Runs(Scenario scenario, std::vector<Member> members, BatchOptions options,
         const Monitor& monitor)
        : scenario_(std::move(scenario)), options_(std::move(options)), monitor_(monitor.silent()) {
        const Model& model = *scenario_.model;
        scenario_.parameters.set("samples_per_day", 1);
        for (const Probe& probe : options_.probes) {
            const std::optional<Tap> tap = tapOf(probe, model);
            if (!tap)
                throw InputError("The {} model has no output {}.", model.name, inQuotes(probe.key));
            taps_.push_back(*tap);
        }
        planFeeds();
        for (Member& member : members) runners_.push_back({runners_.size(), std::move(member)});
        solvers_.resize((runners_.size() + kGroup - 1) / kGroup);
        forEachGroup([&](std::span<Runner> group, std::unique_ptr<MemberSolver>& solver) {
            for (Runner& runner : group) begin(runner);
            if (!fitsLanes()) return;
            solver = makeMemberSolver(kineticsOf(model, scenario_.parameters), scenario_.tanks(),
                                      options_.solver.relativeTolerance);
        });
        readings_ = {.members = runners_.size(), .probes = taps_.size()};
    }

    [[nodiscard]] int day() const { return day_; }
    [[nodiscard]] int daysLeft() const { return scenario_.days() - day_; }

    BatchDays& advance(int days) {
        readings_.days = std::min(days, daysLeft());
        readings_.values.resize(readings_.days * readings_.probes * readings_.members);
        if (sharedForcing_) sharedForcing_->roll(readings_.days);
        forEachGroup([&](std::span<Runner> group, const std::unique_ptr<MemberSolver>& solver) {
            std::vector<Runner*> riders;
            for (Runner& runner : group) {
                if (runner.ownForcing) runner.ownForcing->roll(readings_.days);
                if (solver && canRide(runner)) {
                    riders.push_back(&runner);
                } else {
                    runAlone(runner, 0);
                }
                if (solver && (riders.size() == solver->lanes() || &runner == &group.back()))
                    runInLanes(std::exchange(riders, {}), *solver);
            }
        });
        day_ += readings_.days;
        return readings_;
    }

private:
    /// Members share one forcing if they can, in which each mean that varies is 1.
    void planFeeds() {
        const std::vector<std::string>& keys = options_.keys;
        const bool shared = std::ranges::all_of(keys, [&](const std::string& key) {
            return !shapesForcing(scenario_, key) || scalesForcing(scenario_, key);
        });
        const bool draws = options_.ownFeeds && scenario_.drawsFeed();
        if (draws) scenario_.randomFeed = false;
        Scenario common = scenario_;
        for (std::size_t i = 0; i < common.model->feeds.size(); ++i) {
            const FeedQuantity& feed = common.model->feeds[i];
            Factor factor{i, &feed};
            if (const auto key = std::ranges::find(keys, feed.key); shared && key != keys.end()) {
                factor.key = key - keys.begin();
                common.parameters.set(feed.key, 1);
            }
            if (draws && !feed.variationKey.empty() && common.recorded(feed.key) == nullptr)
                factor.normals.emplace(common.seed, "members' " + feed.key);
            if (factor.key || factor.normals) factors_.push_back(factor);
        }
        if (shared) sharedForcing_.emplace(common);
    }

    /// Whether all members have as many tanks, and the same stretches, and need no meters.
    [[nodiscard]] bool fitsLanes() const {
        return scenario_.parameters["feeds_per_day"] == 0 &&
               std::ranges::count(scenario_.schedule.events(), "feeds_per_day", &Event::key) == 0 &&
               std::ranges::none_of(options_.keys, [](const std::string& key) {
                   return key == "tanks" || key == "feeds_per_day";
               });
    }

    [[nodiscard]] bool canRide(const Runner& runner) const {
        const std::vector<StateVariable>& states = scenario_.model->states;
        for (std::size_t i = 0; i < runner.states.size(); ++i) {
            if (runner.states[i] < MemberSolver::kLeastBiomass &&
                states[i % states.size()].trace == 0)
                return false;
        }
        return !runner.stalled;
    }

    template <class Visit>
    void forEachGroup(const Visit& visit) {
        parallelRanges(solvers_.size(), [&](std::size_t group) {
            monitor_.throwIfCancelled();
            const std::size_t first = group * kGroup;
            visit(std::span(runners_).subspan(first, std::min(kGroup, runners_.size() - first)),
                  solvers_[group]);
        });
        monitor_.throwIfCancelled();
    }

    void applyValues(const Runner& runner, ParameterSet& parameters) const {
        for (std::size_t i = 0; i < options_.keys.size(); ++i)
            parameters.set(options_.keys[i], runner.values.at(i));
    }

    void begin(Runner& runner) const {
        Scenario own = scenario_;
        applyValues(runner, own.parameters);
        own.validate();
        if (!sharedForcing_) runner.ownForcing = std::make_unique<RollingForcing>(own);
        runner.forcing = &(sharedForcing_ ? *sharedForcing_ : *runner.ownForcing).current();
        RollingForcing firstDay(own);
        firstDay.roll(1);
        runner.states =
            startOf(own, firstDay.current().stretches().front(), options_.solver, monitor_);
    }

    /// Gives the runner the kinetics of that stretch.
    void enter(Runner& runner, const Stretch& stretch) const {
        if (runner.epoch != stretch.epoch) {
            const Epoch& epoch = runner.forcing->epochOf(stretch);
            ParameterSet parameters = epoch.parameters;
            if (sharedForcing_) applyValues(runner, parameters);
            runner.kinetics =
                std::make_unique<AnyKinetics>(kineticsOf(*scenario_.model, parameters));
            runner.epoch = stretch.epoch;
            runner.tankLitres = epoch.tankVolumeM3 * kLitresPerM3;
            runner.pulsed = parameters["feeds_per_day"] > 0;
            runner.variations.clear();
            for (const Factor& factor : factors_) {
                runner.variations.push_back(
                    factor.normals ? parameters[factor.quantity->variationKey] : 0);
            }
        }
        runner.celsius = stretch.celsius;
        std::visit([&](auto& k) { k.setTemperature(stretch.celsius); }, *runner.kinetics);
    }

    [[nodiscard]] double factorOf(const Runner& runner, std::size_t place, int day) const {
        const auto& [feed, quantity, key, normals] = factors_[place];
        const double mean = key ? runner.values[*key] : 1;
        if (!normals) return mean;
        const std::uint64_t member = options_.firstMember + runner.index;
        return mean *
               drawnShare(*quantity, runner.variations[place], normals->at((member << 32U) + day));
    }

    /// They last until `room` is used again. Unless `scaled`, they lack the factors.
    Conditions conditionsOf(const Runner& runner, const Stretch& stretch, bool scaled,
                            Room& room) const {
        const Forcing& forcing = *runner.forcing;
        room.feed.front() = stretch.flowM3PerDay;
        std::ranges::copy(forcing.feedOf(stretch), room.feed.begin() + 1);
        for (std::size_t i = 0; scaled && i < factors_.size(); ++i)
            room.feed[factors_[i].feed] *= factorOf(runner, i, stretch.day);
        return {forcing.fillInflow(stretch, room.feed.front(), std::span(room.feed).subspan(1),
                                   room.feedStates),
                room.feedStates,
                forcing.seasonOf(stretch),
                stretch.celsius,
                stretch.from / double{kDay},
                stretch.to / double{kDay}};
    }

    [[nodiscard]] Room room() const {
        return {std::vector<double>(scenario_.model->feeds.size()),
                std::vector<double>(scenario_.model->states.size())};
    }

    /// Each rider has a lane, and the last also has those that are spare.
    void feedLanes(std::span<Runner* const> riders, std::size_t at, MemberSolver& solver,
                   Room& room) const {
        const std::size_t lanes = solver.lanes();
        const auto riderIn = [&](std::size_t lane) -> const Runner& {
            return *riders[std::min(lane, riders.size() - 1)];
        };
        const Stretch& stretch = riders[0]->forcing->stretches()[at];
        // A dose is part of the feed's states, but must not be scaled with the flow.
        if (!sharedForcing_ || riders[0]->forcing->epochOf(stretch).bicarbonate != 0) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const Runner& rider = riderIn(lane);
                solver.setConditions(
                    lane, conditionsOf(rider, rider.forcing->stretches()[at], true, room));
            }
            return;
        }
        solver.setConditions(std::nullopt, conditionsOf(*riders[0], stretch, false, room));
        for (std::size_t i = 0; i < factors_.size(); ++i) {
            MemberSolver::Values shares{};
            for (std::size_t lane = 0; lane < lanes; ++lane)
                shares[lane] = static_cast<float>(factorOf(riderIn(lane), i, stretch.day));
            solver.scaleInflow(factors_[i].quantity->state, shares);
        }
    }

    /// As far as the forcing is built. One that cannot keep up goes the rest of the way alone.
    void runInLanes(std::vector<Runner*> riders, MemberSolver& solver) {
        Room feeds = room();
        std::vector<MemberSolver::Values> values(taps_.size());
        bool seated = false;
        const auto unseat = [&] {
            for (std::size_t lane = 0; seated && lane < riders.size(); ++lane)
                solver.unseat(lane, riders[lane]->states);
            seated = false;
        };
        for (std::size_t at = 0; !riders.empty() && at < riders[0]->forcing->stretches().size();) {
            for (Runner* rider : riders) {
                const Stretch& stretch = rider->forcing->stretches()[at];
                if (rider->isReadyFor(stretch)) continue;
                enter(*rider, stretch);
                unseat();
            }
            for (std::size_t lane = 0; !seated && lane < solver.lanes(); ++lane) {
                const Runner& rider = *riders[std::min(lane, riders.size() - 1)];
                solver.seat(lane, *rider.kinetics, rider.states);
            }
            seated = true;
            feedLanes(riders, at, solver, feeds);
            const Stretch& stretch = riders[0]->forcing->stretches()[at];
            if (const auto lane =
                    solver.advance(stretch.from / double{kDay}, stretch.to / double{kDay},
                                   options_.solver.mostExplicitSteps)) {
                unseat();
                const auto leaver = riders.begin() + std::min(*lane, riders.size() - 1);
                runAlone(**leaver, at);
                riders.erase(leaver);
                continue;
            }
            ++at;
            if (!stretch.endsRow) continue;
            solver.read(taps_, values);
            for (std::size_t tap = 0; tap < taps_.size(); ++tap) {
                for (std::size_t lane = 0; lane < riders.size(); ++lane)
                    record(*riders[lane], stretch.day, tap, values[tap][lane]);
            }
        }
        unseat();
    }

    /// From the stretch `first`, as far as the forcing is built.
    void runAlone(Runner& runner, std::size_t first) {
        Room feeds = room();
        const std::size_t states = feeds.feedStates.size();
        std::optional<SwitchingSolver> solver;
        std::optional<CascadeState> state;
        std::optional<std::uint32_t> epoch;
        const Watch watch{.stop = monitor_.stop};
        std::array<double, Hydrogen + 1> metered{};
        for (const Stretch& stretch : std::span(runner.forcing->stretches()).subspan(first)) {
            monitor_.throwIfCancelled();
            if (!runner.isReadyFor(stretch)) enter(runner, stretch);
            const auto [variables, gases] =
                std::visit([]<class K>(const K&) { return std::pair(kVariablesOf<K>, K::kGases); },
                           *runner.kinetics);
            if (!state)
                state.emplace(runner.states.size() / states, variables).load(runner.states, states);
            if (std::exchange(epoch, runner.epoch) != runner.epoch)
                solver.emplace(*runner.kinetics, *state, options_.solver);
            const Conditions conditions = conditionsOf(runner, stretch, true, feeds);
            runner.stalled = runner.stalled || !solver->advance(conditions, *state, watch);
            for (std::size_t tank = 0; tank < state->tanks(); ++tank) {
                for (std::size_t gas = 0; gas < gases; ++gas)
                    metered[gas] += state->at(tank, states + gas);
            }
            if (!stretch.endsRow) continue;
            state->store(runner.states, states);
            recordAlone(runner, stretch.day, conditions.season.tFactor(1.0), metered);
            metered = {};
        }
    }

    /// Under pulsed feeding, gas is the day's mean by the meters, as in a Run.
    void recordAlone(const Runner& runner, int day, double tFactor,
                     std::span<const double> metered) {
        std::vector<double> values(taps_.size());
        std::visit(
            [&]<class K>(const K& kinetics) {
                readTaps<K, double>(taps_, kinetics, runner.states, tFactor, values);
            },
            *runner.kinetics);
        for (std::size_t tap = 0; tap < taps_.size(); ++tap) {
            if (const std::size_t gases = taps_[tap].gases; runner.pulsed && gases > 0)
                values[tap] = std::accumulate(metered.begin(), metered.begin() + gases, 0.0);
            record(runner, day, tap, runner.stalled ? kMissing : values[tap]);
        }
    }

    void record(const Runner& runner, int day, std::size_t tap, double value) {
        readings_.at(day - day_, tap)[runner.index] = static_cast<float>(
            taps_[tap].gases > 0 ? std::max(value * runner.tankLitres, 0.0) : value);
    }

    Scenario scenario_;
    BatchOptions options_;
    Monitor monitor_;
    std::vector<Tap> taps_;
    std::vector<Factor> factors_;
    std::optional<RollingForcing> sharedForcing_;
    std::vector<Runner> runners_;
    std::vector<std::unique_ptr<MemberSolver>> solvers_;  ///< For each group, or null.
    BatchDays readings_;
    int day_ = 0;
};

Batch::Batch(const Scenario& scenario, std::vector<Member> members, BatchOptions options,
             const Monitor& monitor)
    : runs_(std::make_unique<Runs>(scenario, std::move(members), std::move(options), monitor)) {}

Batch::~Batch() = default;

int Batch::day() const {
    return runs_->day();
}

int Batch::daysLeft() const {
    return runs_->daysLeft();
}

BatchDays& Batch::advance(int days) {
    return runs_->advance(days);
}

}  // namespace digestwin
