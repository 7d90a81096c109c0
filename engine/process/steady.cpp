#include "process/steady.h"

#include <algorithm>
#include <numeric>

#include <Eigen/Eigenvalues>

#include "process/assays.h"
#include "process/solver/cascade.h"
#include "process/solver/sparse_factors.h"

namespace digestwin {
namespace {

/// Biomass stays above this, so that it can regrow. Below a thousand times as much, it is gone.
constexpr double kLeastBiomass = 1e-12;

/// Of a population's start state: what an upset leaves of it.
constexpr double kSeedShare = 1e-4;

double largestRealPart(const Eigen::MatrixXd& matrix) {
    return Eigen::EigenSolver<Eigen::MatrixXd>(matrix, false).eigenvalues().real().maxCoeff();
}

}  // namespace

/// For one flow and one strength.
template <class Kinetics>
class SteadyPlant::Search {
public:
    Search(const SteadyPlant& plant, Kinetics kinetics, double flow, double strength)
        : plant_(plant),
          model_(*plant.scenario_.model),
          kinetics_(std::move(kinetics)),
          methanogens_(model_.populations.back().state) {
        const Epoch& epoch = plant.epoch_;
        const bool coldest = plant.season_ == Season::Coldest;
        const double celsius = std::isnan(plant.recordedCelsius_)
                                   ? epoch.climate.settled(coldest ? 0 : kDaysPerYear / 4.0, flow)
                                   : plant.recordedCelsius_;
        kinetics_.setTemperature(celsius);
        tFactor_ = epoch.climate.response(celsius) * (coldest ? 1 - epoch.seasonAmplitude : 1);
        std::vector<double> feed = plant.feed_;
        feed[1] = strength;
        fillFeedStates(model_, std::span(feed).subspan(1), feed_);
        dilution_ = addDose(model_, epoch.bicarbonate, flow / epoch.tankVolumeM3, feed_);
        std::ranges::copy(plant.start_, start_.begin());
        for (std::size_t i = 0; i < kStates; ++i) traces_[i] = model_.states[i].trace;
    }

    [[nodiscard]] SteadyState best() const {
        const auto [tank, regime] = bestTank();
        return describe(tank, regime);
    }

    [[nodiscard]] std::vector<Equilibrium> equilibria() const {
        const auto [best, regime] = bestTank();
        Tank sterile{feed_, start_};
        for (std::size_t i = 0; i < kStates; ++i) sterile.barred[i] = traces_[i] == 0;
        std::vector<Equilibrium> all;
        const auto add = [&](const char* name, const Tank& tank, Regime own) {
            all.push_back({name, describe(tank, own),
                           largestRealPart(slopesOf(tank, ratesOf(tank, tank.x)))});
        };
        add("Best", best, regime);
        const Tank soured = withoutMethanogens();
        add("No methanogens", soured, regimeOf(soured));
        add("No biomass", settled(sterile), Regime::WashedOut);
        return all;
    }

private:
    static constexpr std::size_t kStates = Kinetics::kStates;
    using State = std::array<double, kStates>;
    using Vector = Eigen::Matrix<double, kStates, 1>;
    using Matrix = Eigen::Matrix<double, kStates, kStates, Eigen::RowMajor>;

    struct Tank {
        State upstream;
        State x;
        std::array<bool, kStates> barred{};  ///< Biomass that is held at zero, also in the feed.
        double slowing = 1;                  ///< Of the flow.
        bool found = false;
    };

    [[nodiscard]] Vector ratesOf(const Tank& tank, const State& x) const {
        const auto reaction = kinetics_.react(x, tFactor_);
        Vector rates;
        for (std::size_t i = 0; i < kStates; ++i) {
            rates[i] = changeOf(kinetics_, i, dilution_ / tank.slowing,
                                tank.barred[i] ? 0 : tank.upstream[i], x[i], reaction.change[i]);
        }
        return rates;
    }

    /// By forward differences, which are exact for biomass, and near enough for Newton's method.
    [[nodiscard]] Matrix slopesOf(const Tank& tank, const Vector& rates) const {
        Matrix slopes;
        State x = tank.x;
        for (std::size_t i = 0; i < kStates; ++i) {
            const double nudge = 1e-7 * (x[i] + (traces_[i] > 0 ? traces_[i] : 1e-2));
            x[i] += nudge;
            slopes.col(i) = (ratesOf(tank, x) - rates) * (1 / nudge);
            x[i] = tank.x[i];
        }
        return slopes;
    }

    /// Takes a step and returns the largest relative change, unless it would make a state negative,
    /// or is so long that it would turn something that runs away into its opposite.
    std::optional<double> step(Tank& tank, Matrix matrix, Vector change, double days) const {
        matrix.diagonal().array() += 1 / days;
        for (std::size_t i = 0; i < kStates; ++i) {
            if (tank.barred[i]) matrix.row(i) = Vector::Unit(i);
        }
        factors_.compute(matrix);
        if (!factors_.hasPositiveDeterminant()) return std::nullopt;
        factors_.solveInPlace(change);
        State next{};
        double largest = 0;
        for (std::size_t i = 0; i < kStates; ++i) {
            if (tank.barred[i]) continue;
            const double x = tank.x[i];
            if (!(x + change[i] >= -1e-3 * (x + traces_[i])) || std::isinf(change[i]))
                return std::nullopt;
            next[i] = std::max(x + change[i], traces_[i] > 0 ? 0 : kLeastBiomass);
            largest = std::max(largest, std::abs(next[i] - x) / (x + traces_[i]));
        }
        tank.x = next;
        return largest;
    }

    [[nodiscard]] Tank settled(Tank tank) const {
        constexpr int kMostSteps = 600;
        for (std::size_t i = 0; i < kStates; ++i) {
            if (traces_[i] == 0)
                tank.x[i] = tank.barred[i] ? 0 : std::max(tank.x[i], kLeastBiomass);
        }
        const double longest = 1e6 * tank.slowing / dilution_;
        double days = 0.1;
        tank.found = false;
        for (int round = 0; round < kMostSteps && !tank.found && days > 1e-12; ++round) {
            const Vector rates = ratesOf(tank, tank.x);
            const Matrix negated = -slopesOf(tank, rates);
            std::optional<double> change;
            while (days > 1e-12 && !(change = step(tank, negated, rates, days))) days *= 0.4;
            tank.found = days == longest && change < 1e-7;
            days = std::min(longest, days * (change < 0.05 ? 8 : 2));
        }
        return tank;
    }

    [[nodiscard]] Tank withoutMethanogens() const {
        Tank tank{feed_, start_};
        tank.barred[methanogens_] = true;
        return settled(tank);
    }

    /// With a little of every population that has gone.
    [[nodiscard]] Tank seeded(const State& upstream, State x) const {
        for (std::size_t i = 0; i < kStates; ++i) {
            if (traces_[i] == 0) x[i] = std::max(x[i], kSeedShare * start_[i]);
        }
        return {upstream, x};
    }

    /// A tank that recovers from the worst start works from any. Otherwise it is started as an
    /// operator would, on a trickle of feed that is raised in steps.
    [[nodiscard]] std::pair<Tank, Regime> bestTank() const {
        const Tank upset = settled(seeded(feed_, withoutMethanogens().x));
        const Regime fate = regimeOf(upset);
        if (upset.found && fate == Regime::Working) return {upset, fate};
        Tank nursed{feed_, start_};
        for (const double slowing : {1000.0, 30.0, 6.0, 2.0, 1.3, 1.0}) {
            nursed.slowing = slowing;
            nursed = settled(nursed);
        }
        const Regime best = regimeOf(nursed);
        return {nursed, best == Regime::Working ? Regime::DependsOnStart : best};
    }

    [[nodiscard]] Regime regimeOf(const Tank& tank) const {
        // One that the feed brings must at least double in the tank.
        const bool lost = std::ranges::any_of(model_.populations, [&](const Population& own) {
            return tank.x[own.state] < 2 * feed_[own.state] + 1000 * kLeastBiomass;
        });
        const auto seen = kinetics_.solutes(tank.x);
        const bool makesAcid = seen.vfaMmolPerL > kinetics_.solutes(feed_).vfaMmolPerL + 1e-3;
        if (assayOf(seen, Assay::VfaOverAlkalinity) > plant_.criticalRatio_ && (makesAcid || !lost))
            return Regime::Soured;
        return lost ? Regime::WashedOut : Regime::Working;
    }

    /// Each later tank starts from the state of the one before.
    [[nodiscard]] SteadyState describe(Tank tank, Regime regime) const {
        const auto seen = kinetics_.solutes(tank.x);
        SteadyState state{.regime = regime,
                          .vfaOverAlkalinity = assayOf(seen, Assay::VfaOverAlkalinity),
                          .ph = seen.ph,
                          .states = {tank.x.begin(), tank.x.end()}};
        for (int left = plant_.tanks_; left-- > 0;) {
            state.found &= tank.found;
            state.methaneNlPerDay += kinetics_.react(tank.x, tFactor_).gasNlPerDay[Methane] *
                                     plant_.epoch_.tankVolumeM3 * kLitresPerM3;
            if (left == 0) break;
            Tank next = seeded(tank.x, tank.x);
            next.barred = tank.barred;
            tank = settled(next);
        }
        // The least biomass makes a trace of gas.
        if (state.methaneNlPerDay < 1e-6 * plant_.epoch_.tankVolumeM3 * kLitresPerM3)
            state.methaneNlPerDay = 0;
        return state;
    }

    const SteadyPlant& plant_;
    const Model& model_;
    Kinetics kinetics_;
    std::size_t methanogens_;
    double tFactor_, dilution_;
    State feed_{}, start_{}, traces_{};
    mutable SparseFactors<kStates> factors_;
};

SteadyPlant::SteadyPlant(const Scenario& scenario, Season season)
    : scenario_(scenario),
      season_(season),
      kinetics_(kineticsOf(*scenario.model, scenario.parameters)),
      epoch_(scenario.parameters, 0, 0),
      feed_(feedMeansOf(scenario)),
      criticalRatio_(StabilityLimits(scenario.parameters).critical),
      tanks_(scenario.tanks()) {
    // Biomass starts from the model's own inoculum, so that the scenario's start plays no part.
    for (const StateVariable& state : scenario.model->states) {
        const Parameter& start = scenario.parameters.describe(state.startKey);
        start_.push_back(start.fixedForRun ? start.standard : scenario.parameters[start.key]);
    }
    if (const Column* recorded = scenario.recorded("T_tank")) {
        const std::vector<double>& all = recorded->values;
        recordedCelsius_ = season == Season::Coldest ? std::ranges::min(all)
                                                     : std::reduce(all.begin(), all.end()) /
                                                           static_cast<double>(all.size());
    }
}

const Parameter& SteadyPlant::strengthParameter() const {
    return scenario_.parameters.describe(scenario_.model->feeds[1].key);
}

SteadyState SteadyPlant::at(double flowM3PerDay, double strength) const {
    return std::visit(
        [&]<class Kinetics>(const Kinetics& kinetics) {
            return Search<Kinetics>(*this, kinetics, flowM3PerDay, strength).best();
        },
        kinetics_);
}

std::vector<Equilibrium> SteadyPlant::equilibriaAt(double flowM3PerDay, double strength) const {
    return std::visit(
        [&]<class Kinetics>(const Kinetics& kinetics) {
            return Search<Kinetics>(*this, kinetics, flowM3PerDay, strength).equilibria();
        },
        kinetics_);
}

}  // namespace digestwin
