#include "process/run.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

#include "core/conventions.h"
#include "process/kinetics.h"

namespace digestwin {
namespace {

/// Fills a Run, one epoch at a time.
class Evaluator {
public:
    Evaluator(const Scenario& scenario, const Forcing& forcing, const Trajectory& trajectory)
        : forcing_(forcing), trajectory_(trajectory), run_{.days = trajectory.days} {
        const Model& model = *scenario.model;
        for (std::size_t i = 0; i < model.feeds.size(); ++i) {
            const FeedQuantity& feed = model.feeds[i];
            const auto added =
                add(feed.key, feed.label, scenario.parameters.describe(feed.key).unit, false);
            std::copy_n(forcing.feed(i).begin(), run_.days, series(added).begin());
        }
        tFactor_ = add(Run::kTFactor, "T_factor", "", false);
        methane_ = add(Run::kMethane, "Methane", "NL/d", false);
        firstState_ = run_.quantities.size();
        for (const StateVariable& state : model.states)
            add(state.key, state.label, state.unit, true);
        vfaOverAlkalinity_ = add(Run::kVfaOverAlkalinity, "VFA/ALK", "", true);
        tankMethane_ = add(Run::kTankMethane, "Methane by tank", "NL/d", true);

        const std::vector<double> zeros(run_.days);
        run_.dilutionPerDay = zeros;
        run_.ledgers.assign(trajectory.tanks,
                            {0, zeros, zeros, zeros, zeros,
                             std::vector<std::vector<double>>(model.populations.size(), zeros)});
    }

    template <class Kinetics>
    void fill(const Kinetics& kinetics, const Epoch& epoch) {
        constexpr std::size_t kStates = Kinetics::kStates;
        using State = std::array<double, kStates>;
        const auto stateAt = [&](int day, std::size_t tank) {
            State x;
            std::copy_n(trajectory_.at(day, tank).begin(), kStates, x.begin());
            return x;
        };
        const double litres = epoch.tankVolumeM3 * kLitresPerM3;
        for (int day = epoch.from + 1; day <= std::min(epoch.to, run_.days); ++day) {
            const int row = day - 1;
            const double tFactor = epoch.seasonOf(day).tFactor(1.0);
            series(tFactor_)[row] = tFactor;
            run_.dilutionPerDay[row] = forcing_.flowM3PerDay(day) / epoch.tankVolumeM3;
            State upstream{};
            forcing_.fillFeedStates(day, upstream);
            double codInG = kinetics.codGPerL(upstream) * run_.dilutionPerDay[row] * litres;

            for (std::size_t tank = 0; tank < trajectory_.tanks; ++tank) {
                const State x = stateAt(day, tank);
                for (std::size_t i = 0; i < kStates; ++i) series(firstState_ + i, tank)[row] = x[i];
                const double methane = kinetics.react(x, tFactor).methaneNlPerDay * litres;
                series(tankMethane_, tank)[row] = methane;
                series(methane_)[row] += methane;
                series(vfaOverAlkalinity_, tank)[row] = kinetics.vfaOverAlkalinity(x);

                TankLedger& ledger = run_.ledgers[tank];
                const auto meters = trajectory_.at(day, tank).subspan(kStates);
                const double codBeforeG = kinetics.codGPerL(stateAt(day - 1, tank)) * litres;
                if (day == 1) ledger.startCodG = codBeforeG;
                ledger.codInG[row] = codInG;
                ledger.codGainG[row] = kinetics.codGPerL(x) * litres - codBeforeG;
                ledger.methaneNl[row] = meters[0] * litres;
                ledger.codOutG[row] = codInG = meters[1] * litres;
                const auto growth = kinetics.bestGrowth(x, upstream, tFactor);
                for (std::size_t p = 0; p < growth.size(); ++p) {
                    ledger.bestGrowthPerDay[p][row] = growth[p];
                }
                upstream = x;
            }
        }
    }

    Run take() { return std::move(run_); }

private:
    std::size_t add(std::string_view key, std::string label, std::string unit, bool perTank) {
        run_.quantities.push_back(
            {std::string(key), std::move(label), std::move(unit), perTank,
             std::vector(perTank ? trajectory_.tanks : 1, std::vector<double>(run_.days))});
        return run_.quantities.size() - 1;
    }

    std::vector<double>& series(std::size_t quantity, std::size_t tank = 0) {
        return run_.quantities[quantity].series[tank];
    }

    const Forcing& forcing_;
    const Trajectory& trajectory_;
    Run run_;
    std::size_t tFactor_ = 0, methane_ = 0, firstState_ = 0, vfaOverAlkalinity_ = 0,
                tankMethane_ = 0;
};

}  // namespace

std::string Quantity::columnName(std::size_t tank) const {
    std::string name = perTank ? fmt::format("{}_tank{}", key, tank + 1) : key;
    // The published datasets write normal litres as L.
    if (!unit.empty()) name += "_" + unit.substr(unit.starts_with("NL") ? 1 : 0);
    std::ranges::replace(name, '/', '_');
    return name;
}

const Quantity& Run::operator[](std::string_view key) const {
    const auto found = std::ranges::find(quantities, key, &Quantity::key);
    if (found == quantities.end()) throw std::out_of_range(fmt::format("No quantity {}", key));
    return *found;
}

std::vector<int> Run::dayNumbers() const {
    std::vector<int> numbers(days);
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

Table Run::table() const {
    Table result{.days = dayNumbers(), .synthetic = true};
    const auto addColumns = [&](bool perTank, std::size_t tank) {
        for (const Quantity& quantity : quantities) {
            if (quantity.perTank != perTank) continue;
            result.columns.push_back(
                {quantity.columnName(tank), quantity.unit, quantity.series[tank]});
        }
    };
    addColumns(false, 0);
    for (std::size_t tank = 0; tank < ledgers.size(); ++tank) addColumns(true, tank);
    return result;
}

Run evaluate(const Scenario& scenario, const Forcing& forcing, const Trajectory& trajectory) {
    Evaluator evaluator(scenario, forcing, trajectory);
    for (const Epoch& epoch : forcing.epochs()) {
        std::visit([&](const auto& kinetics) { evaluator.fill(kinetics, epoch); },
                   kineticsOf(*scenario.model, epoch.parameters));
    }
    return evaluator.take();
}

}  // namespace digestwin
