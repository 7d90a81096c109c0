#include "process/day_solver.h"

#include <numeric>
#include <utility>

#include "process/solver/member_solver.h"
#include "process/solver/switching_solver.h"

namespace digestwin {
namespace {

std::vector<double> codContentsOf(const AnyKinetics& kinetics) {
    return std::visit(
        [](const auto& own) {
            const auto contents = own.contents()[Cod];
            return std::vector<double>(contents.begin(), contents.end());
        },
        kinetics);
}

}  // namespace

FeedCod::FeedCod(const Scenario& scenario) {
    const std::vector<double> contents =
        codContentsOf(kineticsOf(*scenario.model, scenario.parameters));
    std::vector<double> feed = feedMeansOf(scenario);
    const auto codAt = [&](double quantity) {
        std::vector<double> states(contents.size());
        feed[1] = quantity;
        fillFeedStates(*scenario.model, std::span(feed).subspan(1), states);
        return std::inner_product(states.begin(), states.end(), contents.begin(), 0.0);
    };
    fixed = codAt(0);
    slope = codAt(1) - fixed;
}

struct DaySolver::Parts {
    Parts(const Scenario& scenario, double tolerance)
        : model(*scenario.model),
          options{.relativeTolerance = tolerance, .mostImplicitSteps = 5000},
          epoch(scenario.parameters, 0, 0),
          kinetics(kineticsOf(model, scenario.parameters)),
          state(scenario.tanks(),
                std::visit([]<class Kinetics>(const Kinetics&) { return kVariablesOf<Kinetics>; },
                           kinetics)),
          solver(kinetics, state, options),
          cod(scenario),
          codContents(codContentsOf(kinetics)),
          feed(feedMeansOf(scenario)),
          inflow(model.states.size()),
          dailyTurn(std::polar(1.0, epoch.seasonRadiansPerDay)) {
        for (std::size_t i = 0; i < model.states.size(); ++i)
            std::fill_n(&state.at(0, i), state.room(),
                        scenario.parameters[model.states[i].startKey]);
    }

    template <class Kinetics>
    std::array<double, Kinetics::kStates> statesOf(std::size_t tank) {
        std::array<double, Kinetics::kStates> x{};
        for (std::size_t i = 0; i < x.size(); ++i) x[i] = state.at(tank, i);
        return x;
    }

    void warm(const DayInput& input) {
        const Climate& climate = epoch.climate;
        double now = input.celsius;
        if (std::isnan(now)) {
            const double noon = input.day + 0.5;
            now = climate.heated() ? climate.setPoint(noon)
                                   : climate.unheated(noon, input.flowM3PerDay);
            if (!climate.heated() && !std::isnan(celsius))
                now = climate.later(celsius, now, input.flowM3PerDay, 1);
            now = std::max(0.0, now);
        }
        if (now == celsius) return;
        celsius = now;
        response = climate.response(celsius);
        std::visit([&](auto& own) { own.setTemperature(celsius); }, kinetics);
    }

    /// Sets the conditions.
    void enter(const DayInput& input) {
        warm(input);
        if (input.day != nextDay) phase = std::polar(1.0, epoch.phaseAt(input.day));
        conditions.season = {response * input.activity, epoch.seasonAmplitude, phase,
                             epoch.seasonRadiansPerDay};
        phase *= dailyTurn;
        nextDay = input.day + 1;
        tFactorAtEnd = conditions.season.tFactor(1.0);

        feed[1] = cod.quantityFor(input.codGPerL);
        fillFeedStates(model, std::span(feed).subspan(1), inflow);
        for (std::size_t i = 0; input.buffer != 1 && i < inflow.size(); ++i) {
            if (codContents[i] == 0) inflow[i] *= input.buffer;
        }
        conditions.feedStates = inflow;
        conditions.celsius = celsius;
        conditions.dilutionPerDay =
            addDose(model, epoch.bicarbonate, input.flowM3PerDay / epoch.tankVolumeM3, inflow);
    }

    bool solve() { return solver.advance(conditions, state, watch); }

    const Model& model;
    SolverOptions options;
    Epoch epoch;
    AnyKinetics kinetics;
    CascadeState state;
    SwitchingSolver solver;
    FeedCod cod;
    std::vector<double> codContents, feed, inflow;
    std::complex<double> dailyTurn, phase{1};  ///< Of the season, at the start of `nextDay`.
    int nextDay = 0;
    double celsius = kMissing;
    double response = 1;
    Conditions conditions;
    double tFactorAtEnd = 1;
    Watch watch;
};

DaySolver::DaySolver(const Scenario& scenario, double tolerance)
    : parts_(std::make_unique<Parts>(scenario, tolerance)) {}

DaySolver::~DaySolver() = default;
DaySolver::DaySolver(DaySolver&&) noexcept = default;
DaySolver& DaySolver::operator=(DaySolver&&) noexcept = default;

bool DaySolver::advance(const DayInput& input) {
    parts_->enter(input);
    return parts_->solve();
}

std::vector<double> DaySolver::states() const {
    const std::size_t width = parts_->inflow.size();
    std::vector<double> all(parts_->state.tanks() * width);
    parts_->state.store(all, width);
    return all;
}

void DaySolver::setStates(std::span<const double> states) {
    parts_->state.load(states, parts_->inflow.size());
}

GasFlow DaySolver::gasOf(std::size_t tank, bool atEndOfDay) const {
    Parts& p = *parts_;
    return std::visit(
        [&]<class Kinetics>(const Kinetics& kinetics) {
            std::array<double, Kinetics::kGases> gas{};
            for (std::size_t i = 0; i < gas.size(); ++i)
                gas[i] = p.state.at(tank, Kinetics::kStates + i);
            if (atEndOfDay)
                gas = kinetics.react(p.statesOf<Kinetics>(tank), p.tFactorAtEnd).gasNlPerDay;
            const double litres = p.epoch.tankVolumeM3 * kLitresPerM3;
            return GasFlow{std::max(0.0, litres * gas[Methane]),
                           std::max(0.0, litres * std::reduce(gas.begin(), gas.end()))};
        },
        p.kinetics);
}

Observation<> DaySolver::observe(std::size_t tank) const {
    Parts& p = *parts_;
    return std::visit(
        [&]<class Kinetics>(const Kinetics& kinetics) {
            const auto seen = kinetics.observe(p.statesOf<Kinetics>(tank), p.tFactorAtEnd);
            return Observation<>{seen.vfaMmolPerL, seen.alkalinityMmolPerL,  seen.ph,
                                 seen.tanMmolPerL, seen.freeAmmoniaMmolPerL, seen.pco2Bar};
        },
        p.kinetics);
}

bool DayLanes::serves(const Scenario& scenario) {
    return std::visit([]<class Kinetics>(const Kinetics&) { return !Kinetics::kStiff; },
                      kineticsOf(*scenario.model, scenario.parameters));
}

DayLanes::DayLanes(std::vector<DaySolver*> solvers)
    : solvers_(std::move(solvers)), stalled_(solvers_.size()) {
    const DaySolver::Parts& model = *solvers_.front()->parts_;
    for (std::size_t first = 0; first < solvers_.size(); first += width_) {
        const auto& pack = packs_.emplace_back(
            makeMemberSolver(model.kinetics, model.state.tanks(), model.options.relativeTolerance));
        if (!pack) continue;
        width_ = pack->lanes();
        pack->startMeters();
    }
}

DayLanes::~DayLanes() = default;

bool DayLanes::advanceInLanes(MemberSolver& lanes, std::size_t first,
                              std::span<const DayInput> inputs) {
    const std::size_t count = std::min(width_, solvers_.size() - first);
    bool reseat = false;
    for (std::size_t lane = 0; lane < width_; ++lane) {
        // Spare lanes repeat the last.
        const DaySolver& solver = *solvers_[first + std::min(lane, count - 1)];
        DaySolver::Parts& parts = *solver.parts_;
        if (lane < count) {
            const double before = parts.celsius;
            parts.enter(inputs[first + lane]);
            // Only the constants of a chemistry follow the temperature.
            reseat = !seated_ || (parts.celsius != before && parts.model.hasChemistry);
        }
        if (reseat) lanes.seat(lane, parts.kinetics, solver.states());
        lanes.setConditions(lane, parts.conditions);
    }
    if (lanes.advance(0, 1, solvers_[first]->parts_->options.mostExplicitSteps)) return false;
    for (std::size_t lane = 0; lane < count; ++lane)
        lanes.report(lane, solvers_[first + lane]->parts_->state);
    return true;
}

void DayLanes::advance(std::span<const DayInput> inputs) {
    for (std::size_t first = 0; first < solvers_.size(); first += width_) {
        std::unique_ptr<MemberSolver>& pack = packs_[first / width_];
        if (pack && advanceInLanes(*pack, first, inputs)) continue;
        const bool entered = std::exchange(pack, nullptr) != nullptr;
        for (std::size_t i = first; i < std::min(first + width_, solvers_.size()); ++i) {
            if (!stalled_[i])
                stalled_[i] =
                    !(entered ? solvers_[i]->parts_->solve() : solvers_[i]->advance(inputs[i]));
        }
    }
    seated_ = true;
}

}  // namespace digestwin
