#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "process/climate.h"
#include "process/scenario.h"
#include "process/season.h"

namespace digestwin {

/// The parameters from one change to the next. A change of a feed quantity starts none.
struct Epoch {
    Epoch(ParameterSet values, double fromDay, double phase);

    ParameterSet parameters;
    Climate climate;
    double tankVolumeM3;
    double bicarbonate;
    double seasonAmplitude;
    double seasonRadiansPerDay;
    double from;
    double seasonPhase;  ///< At `from`. It carries on, so a new period causes no jump.

    [[nodiscard]] double phaseAt(double day) const {
        return seasonPhase + seasonRadiansPerDay * (day - from);
    }
};

/// A part of a day in which nothing jumps. It starts where the one before ends.
struct Stretch {
    double flowM3PerDay = 0;
    double celsius = 0;
    double response = 1;          ///< Of the rates to that temperature.
    std::complex<double> season;  ///< Its phase at the start of the day.
    std::int32_t day = 0;         ///< From 0.
    std::int32_t from = 0;        ///< In seconds of that day.
    std::int32_t to = 0;
    std::uint32_t epoch = 0;
    std::uint32_t feed = 0;  ///< Equal in neighbours whose feed is alike but for its flow.
    bool endsRow = false;

    [[nodiscard]] double days() const { return (to - from) / double{kDay}; }
    [[nodiscard]] double middle() const { return day + (from + to) / (2.0 * kDay); }
};

/// All that a scenario imposes on the tanks. The scenario's model must outlive it.
class Forcing {
public:
    explicit Forcing(const Scenario& scenario);

    [[nodiscard]] const std::vector<Stretch>& stretches() const { return stretches_; }
    [[nodiscard]] const Epoch& epochOf(const Stretch& stretch) const {
        return epochs_[stretch.epoch - firstEpoch_];
    }

    /// The values of the model's feed quantities after the flow.
    [[nodiscard]] std::span<const double> feedOf(const Stretch& stretch) const {
        const std::size_t width = model_->feeds.size() - 1;
        return std::span(feeds_).subspan(stretch.feed * width, width);
    }

    /// With the temperature's part in T_factor.
    [[nodiscard]] SeasonOfDay seasonOf(const Stretch& stretch) const {
        const Epoch& epoch = epochOf(stretch);
        return {stretch.response, epoch.seasonAmplitude, stretch.season, epoch.seasonRadiansPerDay};
    }

    /// Writes the feed and any dose as the states of a tank upstream of the first, and returns the
    /// dilution of one tank.
    [[nodiscard]] double fillInflow(const Stretch& stretch, std::span<double> states) const {
        return fillInflow(stretch, stretch.flowM3PerDay, feedOf(stretch), states);
    }

    /// With another flow and feed than the stretch's own.
    [[nodiscard]] double fillInflow(const Stretch& stretch, double flowM3PerDay,
                                    std::span<const double> feed, std::span<double> states) const;

private:
    friend class RollingForcing;
    class Builder;

    explicit Forcing(const Model& model) : model_(&model) {}

    const Model* model_;
    std::uint32_t firstEpoch_ = 0;
    std::vector<Epoch> epochs_;
    std::vector<Stretch> stretches_;
    std::vector<double> feeds_;
};

/// A forcing that is built a few days at a time, so that its memory does not grow with the run. The
/// scenario's model and feed file must outlive it.
class RollingForcing {
public:
    explicit RollingForcing(const Scenario& scenario);
    RollingForcing(const RollingForcing&) = delete;
    RollingForcing& operator=(const RollingForcing&) = delete;
    ~RollingForcing();

    /// Forgets the days that it holds, and builds the next.
    void roll(int days);

    [[nodiscard]] const Forcing& current() const { return forcing_; }

private:
    Forcing forcing_;
    std::unique_ptr<Forcing::Builder> builder_;
    int day_ = 0;
};

/// Whether the parameter `key` acts on a scenario's forcing, and not only on its kinetics.
bool shapesForcing(const Scenario& scenario, std::string_view key);

/// The mean of each of the model's feed quantities, before any event.
std::vector<double> feedMeansOf(const Scenario& scenario);

/// A day's feed quantity over its mean, for a standard normal draw.
inline double drawnShare(const FeedQuantity& quantity, double variation, double draw) {
    const double clipped = std::clamp(draw, -quantity.clipDeviations, quantity.clipDeviations);
    return std::max(0.0, 1 + variation * clipped);
}

/// Writes the values of a model's feed quantities after the flow as states.
inline void fillFeedStates(const Model& model, std::span<const double> feed,
                           std::span<double> states) {
    double strength = 1;
    for (std::size_t i = 0; i < feed.size(); ++i) {
        if (const auto state = model.feeds[i + 1].state) {
            states[*state] = strength * feed[i];
        } else {
            strength = feed[i];
        }
    }
}

/// Adds a dose in mmol/L/d to the feed's states, and returns the dilution that carries it.
inline double addDose(const Model& model, double bicarbonate, double dilution,
                      std::span<double> states) {
    if (bicarbonate == 0) return dilution;
    // Without feed, the dose comes in a trickle that displaces nothing to speak of.
    dilution = std::max(dilution, 1e-9);
    for (const auto& [state, amount] : model.bicarbonate)
        states[state] += amount * bicarbonate / dilution;
    return dilution;
}

inline double Forcing::fillInflow(const Stretch& stretch, double flowM3PerDay,
                                  std::span<const double> feed, std::span<double> states) const {
    const Epoch& epoch = epochOf(stretch);
    fillFeedStates(*model_, feed, states);
    return addDose(*model_, epoch.bicarbonate, flowM3PerDay / epoch.tankVolumeM3, states);
}

}  // namespace digestwin
