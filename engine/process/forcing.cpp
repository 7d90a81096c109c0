#include "process/forcing.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

namespace digestwin {

Epoch::Epoch(ParameterSet values, double fromDay, double phase)
    : parameters(std::move(values)),
      climate(parameters),
      tankVolumeM3(parameters["volume"] / parameters["tanks"]),
      bicarbonate(parameters["bicarbonate"]),
      seasonAmplitude(parameters["season_amplitude"]),
      seasonRadiansPerDay(2 * std::numbers::pi / parameters["season_period"]),
      from(fromDay),
      seasonPhase(phase) {}

/// Walks through a run, and cuts it at each row, each event, and each start and end of a feeding.
class Forcing::Builder {
public:
    Builder(const Scenario& scenario, Forcing& forcing)
        : forcing_(forcing),
          parameters_(scenario.parameters),
          changes_(scenario.schedule.changes(parameters_, scenario.days() * kDay)),
          next_(changes_.begin()),
          rowsPerDay_(scenario.rowsPerDay()),
          measuredCelsius_(scenario.recorded("T_tank")) {
        for (const FeedQuantity& quantity : scenario.model->feeds) {
            Supply& supply = supplies_.emplace_back(
                Supply{&quantity, scenario.recorded(quantity.key), parameters_[quantity.key]});
            // One draw a day from the quantity's own stream, whatever the parameters are, so that
            // moving a slider or lengthening the run leaves the pattern of the feed as it was.
            if (scenario.drawsFeed() && !quantity.variationKey.empty())
                supply.random =
                    std::make_unique<RandomStream>(scenario.seed, "feed " + quantity.key);
        }
    }

    void addDays(int first, int days) {
        forcing_.stretches_.reserve(static_cast<std::size_t>(days) * rowsPerDay_);
        forcing_.feeds_.reserve(days * supplies_.size());
        for (int day = first; day < first + days; ++day) addDay(day);
    }

private:
    void addDay(int day) {
        const Seconds midnight = day * kDay;
        for (Supply& supply : supplies_) {
            if (supply.random) supply.draw = supply.random->normal();
        }
        for (Seconds from = 0, row = 1; from < kDay;) {
            if (forcing_.epochs_.empty() ||
                (next_ != changes_.end() && next_->time <= midnight + from))
                applyChanges(midnight + from);
            const Seconds rowEnd = row == rowsPerDay_ ? kDay : row * kDay / rowsPerDay_;
            const auto [share, until] = feedingAt(from);
            const Seconds to =
                std::min({rowEnd, until, next_ == changes_.end() ? kDay : next_->time - midnight});
            const std::uint32_t feed = feedOn(day);
            Stretch& stretch = forcing_.stretches_.emplace_back();
            stretch.flowM3PerDay = flowOn(day, share);
            stretch.season = season_;
            stretch.day = day;
            stretch.from = static_cast<std::int32_t>(from);
            stretch.to = static_cast<std::int32_t>(to);
            stretch.epoch =
                forcing_.firstEpoch_ + static_cast<std::uint32_t>(forcing_.epochs_.size() - 1);
            stretch.feed = feed;
            stretch.endsRow = to == rowEnd;
            warm(stretch);
            row += stretch.endsRow ? 1 : 0;
            from = to;
        }
        // A turn costs a tenth of a sine. Its rounding is undone now and then.
        season_ = day % 64 == 0 ? std::polar(1.0, forcing_.epochs_.back().phaseAt(day + 1))
                                : season_ * dailyTurn_;
    }

    struct Supply {
        const FeedQuantity* quantity;
        const Column* recorded;
        double mean;
        double variation = 0;
        std::unique_ptr<RandomStream> random;
        double draw = 0;
        double lasting = mean;  ///< The mean, were it not for a brief pulse.

        [[nodiscard]] double on(int day) const {
            return recorded != nullptr ? recorded->values[day]
                                       : mean * drawnShare(*quantity, variation, draw);
        }
    };

    void applyChanges(Seconds now) {
        std::vector<Epoch>& epochs = forcing_.epochs_;
        bool newEpoch = epochs.empty();
        for (; next_ != changes_.end() && next_->time <= now; ++next_) {
            const auto supply = std::ranges::find(supplies_, next_->key, [](const Supply& s) {
                return std::string_view(s.quantity->key);
            });
            if (supply != supplies_.end()) {
                supply->mean = next_->value;
                if (!next_->brief) supply->lasting = supply->mean;
                continue;
            }
            newEpoch = true;
            // A short dose may be faster than the parameter allows.
            if (next_->key == "bicarbonate") {
                dosing_ = next_->value;
            } else {
                parameters_.set(next_->key, next_->value);
            }
        }
        if (!newEpoch) return;
        const double day = static_cast<double>(now) / kDay;
        const double phase = epochs.empty() ? 0 : epochs.back().phaseAt(day);
        Epoch& epoch = epochs.emplace_back(parameters_, day, phase);
        epoch.bicarbonate = dosing_.value_or(epoch.bicarbonate);
        for (Supply& supply : supplies_) {
            if (supply.random) supply.variation = parameters_[supply.quantity->variationKey];
        }
        season_ = std::polar(1.0, epoch.phaseAt(std::floor(day)));
        dailyTurn_ = std::polar(1.0, epoch.seasonRadiansPerDay);
        feeding_ = parameters_["feeding"];
        feedsPerDay_ = parameters_.whole("feeds_per_day");
        feedSeconds_ = std::llround(60 * parameters_["feed_minutes"]);
    }

    /// The flow as a share of its daily mean, and until when that holds.
    [[nodiscard]] std::pair<double, Seconds> feedingAt(Seconds time) const {
        if (feedsPerDay_ == 0 || feedSeconds_ >= kDay / feedsPerDay_) return {1, kDay};
        const Seconds turn = ((time + 1) * feedsPerDay_ - 1) / kDay;
        const Seconds end = turn * kDay / feedsPerDay_ + feedSeconds_;
        if (time >= end) return {0, (turn + 1) * kDay / feedsPerDay_};
        return {double{kDay} / static_cast<double>(feedsPerDay_ * feedSeconds_), end};
    }

    /// What a brief pulse adds to the flow does not wait for a feeding.
    [[nodiscard]] double flowOn(int day, double share) const {
        const Supply& flow = supplies_.front();
        if (share != 1 && flow.mean > flow.lasting)
            share = 1 + (share - 1) * flow.lasting / flow.mean;
        return feeding_ * share * flow.on(day);
    }

    std::uint32_t feedOn(int day) {
        std::vector<double>& feeds = forcing_.feeds_;
        const std::size_t width = supplies_.size() - 1;
        bool same = !feeds.empty();
        for (std::size_t i = 0; same && i < width; ++i)
            same = feeds[feeds.size() - width + i] == supplies_[i + 1].on(day);
        if (same) return forcing_.stretches_.back().feed;
        for (const Supply& supply : std::span(supplies_).subspan(1))
            feeds.push_back(supply.on(day));
        return forcing_.stretches_.empty() ? 0 : forcing_.stretches_.back().feed + 1;
    }

    /// A heated plant follows its set point at once, unless it has first to make up for a failure.
    void warm(Stretch& stretch) {
        const Climate& climate = forcing_.epochOf(stretch).climate;
        const double flow = stretch.flowM3PerDay;
        const double noon = stretch.day + 0.5;
        const double setPoint = measuredCelsius_ != nullptr ? measuredCelsius_->values[stretch.day]
                                                            : std::max(0.0, climate.setPoint(noon));
        const bool held = climate.heated() || measuredCelsius_ != nullptr;
        if (std::exchange(unheatedBefore_, false) && !held)
            drifting_ = climate.unheated(0, supplies_.front().on(0));
        if (!held && !drifting_) drifting_ = setPoint;
        if (climate.heated() && drifting_ && std::abs(*drifting_ - setPoint) < 0.01)
            drifting_.reset();
        stretch.celsius = setPoint;
        if (drifting_) {
            const double target = climate.heated() ? setPoint : climate.unheated(noon, flow);
            // The contents would freeze before they got colder.
            stretch.celsius =
                std::max(0.0, climate.later(*drifting_, target, flow, stretch.days() / 2));
            drifting_ = std::max(0.0, climate.later(*drifting_, target, flow, stretch.days()));
        }
        if (stretch.celsius != response_.first)
            response_ = {stretch.celsius, climate.response(stretch.celsius)};
        stretch.response = response_.second;
    }

    Forcing& forcing_;
    ParameterSet parameters_;
    std::vector<Change> changes_;
    std::vector<Change>::const_iterator next_;
    int rowsPerDay_;
    const Column* measuredCelsius_;
    bool unheatedBefore_ = parameters_.whole("heater") == 0;  ///< Before day 0.
    std::vector<Supply> supplies_;
    std::optional<double> dosing_;
    std::optional<double> drifting_;  ///< The temperature, while it is not the set point.
    std::complex<double> season_, dailyTurn_;
    std::pair<double, double> response_{kMissing, 1};  ///< The last temperature, and that to it.
    double feeding_ = 1;
    Seconds feedsPerDay_ = 0;
    Seconds feedSeconds_ = 0;
};

Forcing::Forcing(const Scenario& scenario) : model_(scenario.model) {
    Builder(scenario, *this).addDays(0, scenario.days());
}

RollingForcing::RollingForcing(const Scenario& scenario)
    : forcing_(*scenario.model), builder_(std::make_unique<Forcing::Builder>(scenario, forcing_)) {}

RollingForcing::~RollingForcing() = default;

void RollingForcing::roll(int days) {
    forcing_.stretches_.clear();
    forcing_.feeds_.clear();
    if (std::vector<Epoch>& epochs = forcing_.epochs_; epochs.size() > 1) {
        forcing_.firstEpoch_ += static_cast<std::uint32_t>(epochs.size() - 1);
        epochs.erase(epochs.begin(), std::prev(epochs.end()));
    }
    builder_->addDays(std::exchange(day_, day_ + days), days);
}

bool shapesForcing(const Scenario& scenario, std::string_view key) {
    const auto among = [&](const auto& items, auto name) {
        return std::ranges::find(items, key, name) != items.end();
    };
    const std::string& group = scenario.parameters.describe(key).group;
    return group == "Season" || group == "Plant" || group == "Operation" ||
           among(climateParameters(), &Parameter::key) ||
           among(scenario.model->feeds, &FeedQuantity::key) ||
           among(scenario.model->feeds, &FeedQuantity::variationKey) ||
           among(scenario.schedule.events(), &Event::key);
}

std::vector<double> feedMeansOf(const Scenario& scenario) {
    std::vector<double> means;
    for (const FeedQuantity& feed : scenario.model->feeds) {
        const Column* recorded = scenario.recorded(feed.key);
        means.push_back(recorded == nullptr
                            ? scenario.parameters[feed.key]
                            : std::reduce(recorded->values.begin(), recorded->values.end()) /
                                  static_cast<double>(recorded->values.size()));
    }
    return means;
}

}  // namespace digestwin
