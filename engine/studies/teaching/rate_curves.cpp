#include "studies/teaching/rate_curves.h"

#include <algorithm>

#include "process/buffered.h"
#include "process/forcing.h"
#include "studies/simulation_figures.h"

namespace digestwin {
namespace {

std::size_t biomassOf(RateLaw law) {
    return law == RateLaw::Monod ? TwoStep::X1 : TwoStep::X2;
}

std::size_t substrateOf(RateLaw law) {
    return law == RateLaw::Monod ? TwoStep::S1 : TwoStep::S2;
}

/// The plant at the end of a day.
class Moment {
public:
    Moment(const SimulationResult& result, int day)
        : result_(result),
          row_(std::clamp(day, 1, result.run.days) - 1),
          stretch_(*std::prev(
              std::ranges::upper_bound(result.forcing->stretches(), row_, {}, &Stretch::day))) {}

    [[nodiscard]] const ParameterSet& parameters() const {
        return result_.forcing->epochOf(stretch_).parameters;
    }

    [[nodiscard]] double dilution() const { return result_.run.biomassLossPerDay[row_]; }

    [[nodiscard]] double state(std::size_t index, std::size_t tank) const {
        return result_.run[result_.scenario.model->states[index].key].series[tank][row_];
    }

    [[nodiscard]] double rateOf(RateLaw law, std::size_t tank) const {
        return result_.scenario.model == &Buffered::model()
                   ? rateOf(Buffered(parameters()), law, tank)
                   : rateOf(TwoStep(parameters()), law, tank);
    }

    /// The points lie closer near zero, where the curve is steep.
    [[nodiscard]] Series curve(std::string name, RateLaw law, double most) const {
        constexpr int kPoints = 300;
        const TwoStep kinetics(parameters());
        Series series{.name = std::move(name), .colour = law == RateLaw::Monod ? 0 : 5};
        for (int point = 0; point <= kPoints; ++point) {
            TwoStep::State<double> x{};
            x[substrateOf(law)] = most * point * point / (kPoints * kPoints);
            series.x.push_back(x[substrateOf(law)]);
            series.y.push_back(rateAt(kinetics, law, x));
        }
        return series;
    }

    /// What a tank would hold if nothing ate this substrate.
    [[nodiscard]] double mostSubstrate(RateLaw law) const {
        const auto fed = [&](const char* key) {
            return std::ranges::max(result_.run[key].series.front());
        };
        const TwoStep kinetics(parameters());
        return law == RateLaw::Monod
                   ? fed("S1_in")
                   : fed("S2_in") + kinetics.k2 / kinetics.k1MgPerG * fed("S1_in");
    }

private:
    template <class Kinetics>
    [[nodiscard]] double rateOf(Kinetics kinetics, RateLaw law, std::size_t tank) const {
        kinetics.setTemperature(stretch_.celsius);
        std::array<double, Kinetics::kStates> x{};
        for (std::size_t i = 0; i < x.size(); ++i) x[i] = state(i, tank);
        return rateAt(kinetics, law, x);
    }

    /// The growth of one gram a litre is the specific rate.
    template <class Kinetics>
    [[nodiscard]] double rateAt(const Kinetics& kinetics, RateLaw law,
                                std::array<double, Kinetics::kStates> x) const {
        x[biomassOf(law)] = 1;
        return kinetics.react(x, result_.run[Run::kTFactor].series.front()[row_])
            .change[biomassOf(law)];
    }

    const SimulationResult& result_;
    int row_;
    const Stretch& stretch_;
};

}  // namespace

bool hasRateCurves(const Model& model) {
    return &model == &TwoStep::model() || &model == &Buffered::model();
}

double growthRateOf(const SimulationResult& result, RateLaw law, std::size_t tank, int day) {
    return Moment(result, day).rateOf(law, tank);
}

Figure rateFigure(const SimulationResult& result, RateLaw law, int day,
                  const SimulationResult* before) {
    constexpr std::size_t kMostPoints = 6;
    const Moment now(result, day);
    const bool monod = law == RateLaw::Monod;
    const StateVariable& substrate = result.scenario.model->states[substrateOf(law)];
    Figure figure{.id = monod ? "monod" : "haldane",
                  .title = monod ? "Acidogens: Monod" : "Methanogens: Haldane",
                  .caption = "Scenario: " + result.scenario.name,
                  .x = {substrate.label, substrate.unit},
                  .y = {.label = "Growth rate", .unit = "1/d", .fromZero = true},
                  .guides = {{Guide::Kind::Horizontal, now.dilution(), "Dilution D"}},
                  .synthetic = true};
    double most = std::max(1.0, now.mostSubstrate(law));
    Series tanks{.name = "Tanks", .mark = Mark::Points, .colour = 6};
    for (const std::size_t tank : spreadOfTanks(result.run.ledgers.size(), kMostPoints)) {
        const Marker& marker = figure.markers.emplace_back(Marker{
            now.state(substrateOf(law), tank), now.rateOf(law, tank), std::to_string(tank + 1)});
        tanks.x.push_back(marker.x);
        tanks.y.push_back(marker.y);
        most = std::max(most, marker.x);
    }
    most *= 1.05;
    figure.series = {now.curve(monod ? "μ₁" : "μ₂", law, most), tanks};
    if (before == nullptr) return figure;
    Series earlier = Moment(*before, day).curve("Before", law, most);
    earlier.reference = true;
    if (earlier.y != figure.series.front().y) figure.series.push_back(std::move(earlier));
    return figure;
}

}  // namespace digestwin
