// From a trajectory to a Run, and to what limits its growth.
#include <algorithm>
#include <numeric>

#include "process/assays.h"
#include "process/run.h"
#include "process/solver/span_solver.h"

namespace digestwin {
namespace {

template <class Kinetics>
auto stateAt(const Trajectory& trajectory, int row, std::size_t tank) {
    std::array<double, Kinetics::kStates> x{};
    std::copy_n(trajectory.at(row, tank).begin(), x.size(), x.begin());
    return x;
}

/// Fills a Run, one stretch at a time.
template <class Kinetics>
class Evaluator {
public:
    Evaluator(const Scenario& scenario, const Forcing& forcing, const Trajectory& trajectory,
              int rowsPerDay)
        : model_(*scenario.model),
          forcing_(forcing),
          trajectory_(trajectory),
          stride_(scenario.rowsPerDay() / rowsPerDay),
          run_{trajectory.rows / scenario.rowsPerDay(), rowsPerDay},
          zeros_(static_cast<std::size_t>(run_.days) * rowsPerDay),
          kinetics_(scenario.parameters) {
        addQuantities(scenario.parameters);
        run_.dilutionPerDay = run_.biomassLossPerDay = zeros_;
        run_.ledgers.resize(trajectory.tanks,
                            {std::vector(kElements, Account{0, zeros_, zeros_, zeros_}), zeros_,
                             std::vector(model_.populations.size(), zeros_)});
    }

    Run evaluate() && {
        const Stretch* before = nullptr;
        int samples = 0;
        for (const Stretch& stretch : forcing_.stretches()) {
            if (stretch.day == run_.days) break;
            const bool newEpoch = before == nullptr || stretch.epoch != before->epoch;
            if (newEpoch) {
                kinetics_ = Kinetics(forcing_.epochOf(stretch).parameters);
                pulsed_ = forcing_.epochOf(stretch).parameters["feeds_per_day"] > 0;
            }
            if (newEpoch || stretch.celsius != before->celsius)
                kinetics_.setTemperature(stretch.celsius);
            before = &stretch;
            addInflow(stretch);
            if (!stretch.endsRow || ++samples < stride_) continue;
            closeRow(stretch);
            samples = 0;
            ++row_;
        }
        return std::move(run_);
    }

private:
    static constexpr std::size_t kStates = Kinetics::kStates;
    static constexpr std::size_t kGases = Kinetics::kGases;
    static constexpr std::size_t kElements = Kinetics::kElements;
    using State = std::array<double, kStates>;

    void addQuantities(const ParameterSet& parameters) {
        bool late = false;
        const auto add = [&](std::string_view key, std::string label, std::string unit,
                             bool perTank, bool plain = false) {
            run_.quantities.push_back({std::string(key), std::move(label), std::move(unit), perTank,
                                       plain && model_.plainNames, late,
                                       std::vector(perTank ? trajectory_.tanks : 1, zeros_)});
            return run_.quantities.size() - 1;
        };
        for (const FeedQuantity& feed : model_.feeds)
            add(feed.key, feed.label, parameters.describe(feed.key).unit, false,
                !run_.quantities.empty());
        tFactor_ = add(Run::kTFactor, "T_factor", "", false);
        methane_ = add(Run::kMethane, "Methane", "NL/d", false);
        firstState_ = run_.quantities.size();
        for (const StateVariable& state : model_.states)
            add(state.key, state.label, state.unit, true, true);
        ratio_ = add(Run::kVfaOverAlkalinity, "VFA/ALK", "", true, true);
        tankMethane_ = add(Run::kTankMethane, "Methane by tank", "NL/d", true);
        late = true;
        temperature_ = add(Run::kTemperature, "Temperature", "°C", false);
        feedCod_ = add(Run::kFeedCod, "Feed COD", "mg/L", false);
        firstAssay_ = add(Run::kVfa, "VFA as acetic acid", "mg/L", true);
        add(Run::kAlkalinity, "Alkalinity as CaCO₃", "mg/L", true);
        if (!model_.hasChemistry) return;
        add(Run::kPh, "pH", "", true, true);
        add(Run::kTan, "Total ammonia as N", "mg/L", true);
        add(Run::kFreeAmmonia, "Free ammonia as N", "mg/L", true);
        add(Run::kPco2, "pCO₂", "bar", true);
        add("CH4_share", "Methane in the dry gas", "%", true);
        for (const Detail& detail : model_.details)
            add(detail.key, detail.label, detail.unit, true, true);
        biogas_ = add(Run::kBiogas, "Total biogas", "NL/d", false);
    }

    double& cell(std::size_t quantity, std::size_t tank = 0) {
        return run_.quantities[quantity].series[tank][row_];
    }

    void addInflow(const Stretch& stretch) {
        const double days = stretch.days();
        const double share = days * run_.rowsPerDay;
        const double dilution = forcing_.fillInflow(stretch, feed_);
        cell(0) += share * stretch.flowM3PerDay;
        std::size_t quantity = 0;
        for (const double value : forcing_.feedOf(stretch)) cell(++quantity) += share * value;
        cell(temperature_) += share * stretch.celsius;
        cell(feedCod_) += share * 1000 * flowingContent(kinetics_, Cod, feed_);
        run_.dilutionPerDay[row_] += share * dilution;
        run_.biomassLossPerDay[row_] +=
            share * dilution * kinetics_.flowShare(model_.populations.front().state);
        const double litres =
            days * dilution * forcing_.epochOf(stretch).tankVolumeM3 * kLitresPerM3;
        for (std::size_t element = 0; element < kElements; ++element)
            run_.ledgers.front().accounts[element].inG[row_] +=
                litres * flowingContent(kinetics_, element, feed_);
    }

    void closeRow(const Stretch& last) {
        const double tFactor = cell(tFactor_) =
            forcing_.seasonOf(last).tFactor(last.to / double{kDay});
        const double litres = forcing_.epochOf(last).tankVolumeM3 * kLitresPerM3;
        State upstream = feed_;
        for (std::size_t tank = 0; tank < trajectory_.tanks; ++tank) {
            const State x = stateAt<Kinetics>(trajectory_, (row_ + 1) * stride_, tank);
            for (std::size_t i = 0; i < kStates; ++i) cell(firstState_ + i, tank) = x[i];
            std::array<double, kGases> gas = book(tank, x, litres);
            for (double& rate : gas) rate = std::max(0.0, rate * run_.rowsPerDay);
            if (!pulsed_) gas = kinetics_.react(x, tFactor).gasNlPerDay;
            cell(methane_) += cell(tankMethane_, tank) = gas[Methane] * litres;
            observe(tank, kinetics_.observe(x, tFactor), gas[Methane] * litres,
                    std::reduce(gas.begin(), gas.end()) * litres);
            const auto growth = kinetics_.bestGrowth(x, upstream, tFactor);
            for (std::size_t p = 0; p < growth.size(); ++p)
                run_.ledgers[tank].bestGrowthPerDay[p][row_] = growth[p];
            upstream = x;
        }
    }

    /// Enters the row in the tank's ledger, and returns the NL of each gas from a litre of it.
    std::array<double, kGases> book(std::size_t tank, const State& x, double litres) {
        std::array<double, kGases + kElements> meters{};
        for (int sample = row_ * stride_ + 1; sample <= (row_ + 1) * stride_; ++sample) {
            for (std::size_t i = 0; i < meters.size(); ++i)
                meters[i] += trajectory_.at(sample, tank)[kStates + i];
        }
        std::array<double, kGases> gas{};
        std::copy_n(meters.begin(), kGases, gas.begin());
        TankLedger& ledger = run_.ledgers[tank];
        ledger.methaneNl[row_] = gas[Methane] * litres;
        const State before = stateAt<Kinetics>(trajectory_, row_ * stride_, tank);
        for (std::size_t element = 0; element < kElements; ++element) {
            const auto held = [&](const State& state) {
                return litres * std::inner_product(state.begin(), state.end(),
                                                   kinetics_.contents()[element].begin(), 0.0);
            };
            Account& account = ledger.accounts[element];
            if (row_ == 0) account.startG = held(before);
            if (tank > 0) account.inG[row_] = run_.ledgers[tank - 1].accounts[element].outG[row_];
            account.outG[row_] = meters[kGases + element] * litres;
            account.gainG[row_] = held(x) - held(before);
            account.gasG +=
                litres * std::inner_product(gas.begin(), gas.end(),
                                            kinetics_.gasContents()[element].begin(), 0.0);
        }
        return gas;
    }

    template <std::size_t Details>
    void observe(std::size_t tank, const Observation<Details>& seen, double methane,
                 double biogas) {
        std::size_t quantity = firstAssay_;
        const auto next = [&](double value) { cell(quantity++, tank) = value; };
        cell(ratio_, tank) = assayOf(seen, Assay::VfaOverAlkalinity);
        for (const Assay assay : {Assay::Vfa, Assay::Alkalinity}) next(assayOf(seen, assay));
        if (!model_.hasChemistry) return;
        for (const Assay assay : {Assay::Ph, Assay::Tan, Assay::FreeAmmonia})
            next(assayOf(seen, assay));
        next(seen.pco2Bar);
        next(biogas > 0 ? std::min(100.0, 100 * methane / biogas) : 0);
        for (const double detail : seen.details) next(detail);
        cell(biogas_) += std::max(0.0, biogas);
    }

    const Model& model_;
    const Forcing& forcing_;
    const Trajectory& trajectory_;
    int stride_;  ///< The trajectory's rows in one of the run's.
    Run run_;
    std::vector<double> zeros_;
    Kinetics kinetics_;
    bool pulsed_ = false;
    State feed_{};
    int row_ = 0;
    std::size_t tFactor_ = 0, methane_ = 0, firstState_ = 0, ratio_ = 0, tankMethane_ = 0,
                temperature_ = 0, feedCod_ = 0, firstAssay_ = 0, biogas_ = 0;
};

}  // namespace

Run evaluate(const Scenario& scenario, const Forcing& forcing, const Trajectory& trajectory,
             int rowsPerDay) {
    return std::visit(
        [&]<class Kinetics>(const Kinetics&) {
            return Evaluator<Kinetics>(scenario, forcing, trajectory, rowsPerDay).evaluate();
        },
        kineticsOf(*scenario.model, scenario.parameters));
}

GrowthTerm Diagnosis::limitOn(int day, std::size_t tank, std::size_t population) const {
    const Stretch& last =
        *std::prev(std::ranges::lower_bound(forcing_.stretches(), day, {}, &Stretch::day));
    const ParameterSet& parameters = forcing_.epochOf(last).parameters;
    std::vector<GrowthTerm> terms = std::visit(
        [&]<class Kinetics>(Kinetics kinetics) {
            kinetics.setTemperature(last.celsius);
            return kinetics.growthTerms(
                stateAt<Kinetics>(trajectory_, day * scenario_.rowsPerDay(), tank), population);
        },
        kineticsOf(*scenario_.model, parameters));
    terms.push_back({"temperature", forcing_.seasonOf(last).tFactor(1.0)});
    if (population + 1 == scenario_.model->populations.size())
        terms.push_back({"a toxin", 1 - parameters["toxicity"]});
    return std::ranges::min(terms, {}, &GrowthTerm::factor);
}

}  // namespace digestwin
