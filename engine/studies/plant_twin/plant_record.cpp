#include "studies/plant_twin/plant_record.h"

#include <algorithm>
#include <numeric>

#include "core/named.h"
#include "learn/metrics.h"

namespace digestwin {
namespace {

/// A log is far less exact than this.
constexpr double kTolerance = 1e-5;

enum Trust : std::uint8_t { InFlows, InSamples, InTemperature };

const Parameter* trustNamed(std::string_view key) {
    const auto found = std::ranges::find(trustParameters(), key, &Parameter::key);
    return found == trustParameters().end() ? nullptr : &*found;
}

}  // namespace

void Logged::smooth(double memoryDays, int end, double fallback) {
    // An exponential mean from each side.
    const double fading = std::exp(-1 / memoryDays);
    const int days = static_cast<int>(values.size());
    usual.assign(days, 0);
    std::vector<double> weights(days);
    for (const bool forward : {true, false}) {
        double sum = 0;
        double weight = 0;
        for (int step = 0; step < days; ++step) {
            const int day = forward ? step : days - 1 - step;
            const double own = day < end && !std::isnan(values[day]) ? 1 : 0;
            sum = fading * sum + (own > 0 ? values[day] : 0);
            weight = fading * weight + own;
            usual[day] += sum - (own > 0 ? values[day] / 2 : 0);
            weights[day] += weight - own / 2;
        }
    }
    for (int day = 0; day < days; ++day)
        fallback = usual[day] = weights[day] > 1e-200 ? usual[day] / weights[day] : fallback;
}

const ParameterTable& trustParameters() {
    static const ParameterTable kTable = [] {
        ParameterTable table;
        for (const char* input : {"flows", "samples", "temperature"})
            table.push_back({.key = fmt::format("trust:{}", input), .standard = 1, .maximum = 1.2});
        return table;
    }();
    return kTable;
}

Parameter FeedStream::strength() const {
    const bool share = sampled != Role::Other;
    return {.key = std::string(kStrengthPrefix) + name,
            .symbol = name,
            .unit = share ? fmt::format("g/g {}", wordOf(sampled)) : "g/L",
            .standard = share ? 1.0 : 30,
            .minimum = share ? 0.02 : 0.1,
            .maximum = share ? 20.0 : 3000,
            .scale = Scale::Log,
            .help = "COD that the twin takes from " + name};
}

void Measured::setFloor(int end) {
    const double usual = robustSizeOf(std::span(values).first(end));
    floor = usual > 0 ? usual / 6 : 1;
}

double PlantRecord::flowOn(int day) const {
    double flow = 0;
    for (const FeedStream& feed : feeds) flow += feed.m3PerDay.on(day);
    return flow;
}

bool PlantRecord::isBridged(int day) const {
    const auto span = std::ranges::upper_bound(bridged, day, {}, &DaySpan::end);
    return span != bridged.end() && span->first <= day;
}

double PlantRecord::retentionDays(double volumeM3) const {
    double fed = 0;
    for (int day = 0; day < days(); ++day) fed += flowOn(day);
    return volumeM3 * sizeOverTwin * days() / fed;
}

void PlantRecord::bridgeGaps(int end) {
    constexpr double kUsualSampleGPerL = 30;
    bridged.clear();
    for (int day = 0; day < days(); ++day) {
        if (std::ranges::none_of(feeds, [&](const FeedStream& feed) {
                return std::isnan(feed.m3PerDay.values[day]);
            }))
            continue;
        if (bridged.empty() || bridged.back().end < day) bridged.push_back({day});
        bridged.back().end = day + 1;
    }
    for (FeedStream& feed : feeds) {
        feed.m3PerDay.smooth(7, end, 0);
        feed.samples.smooth(14, end, kUsualSampleGPerL);
    }
    celsius.smooth(7, end, kMissing);
}

void PlantRecord::chooseScoredDays(double volumeM3, const ParameterSet& settings) {
    const auto warmUpDays =
        static_cast<int>(std::min(days() / 4.0, settings["warm_up"] * retentionDays(volumeM3)));
    constexpr int kLongestRetention = 80;
    firstRetentionDays = 1;
    for (double fed = flowOn(0);
         firstRetentionDays < std::min(days(), kLongestRetention) && fed < volumeM3 * sizeOverTwin;)
        fed += flowOn(firstRetentionDays++);
    const int longestShortGap = settings.whole("short_gap");
    if (warmUpDays > 0) warmUps.push_back({0, warmUpDays});
    for (const auto [first, end] : bridged) {
        if (end - first > longestShortGap && end < days() && warmUpDays > 0)
            warmUps.push_back({end, std::min(days(), end + std::min(warmUpDays, end - first))});
    }
    scored.assign(days(), true);
    for (const auto* spans : {&bridged, &warmUps}) {
        for (const auto [first, end] : *spans)
            std::fill(scored.begin() + first, scored.begin() + end, false);
    }
}

DrivenTwin::DrivenTwin(const Scenario& scenario, const PlantRecord& record)
    : tanks(scenario, kTolerance),
      scenario_(&scenario),
      record_(&record),
      tankCount_(scenario.tanks()) {
    for (const FeedStream& feed : record.feeds)
        strengths_.push_back(scenario.feedStrengths.at(feed.name));
    for (std::size_t i = 0; i < trusts_.size(); ++i)
        trusts_.at(i) = twinValue(scenario, trustParameters()[i].key);
}

DayInput DrivenTwin::inputOn(int day, std::span<const double> amounts) const {
    double flow = 0;
    double load = 0;
    for (std::size_t i = 0; i < strengths_.size(); ++i) {
        const FeedStream& feed = record_->feeds[i];
        const double own =
            feed.m3PerDay.on(day, trusts_[InFlows]) * (amounts.empty() ? 1 : amounts[i]);
        flow += own;
        load += own * strengths_[i] *
                (feed.sampled == Role::Other ? 1 : feed.samples.on(day, trusts_[InSamples]));
    }
    return {record_->daysBefore + day, flow / record_->sizeOverTwin, flow > 0 ? load / flow : 0,
            record_->celsius.on(day, trusts_[InTemperature])};
}

std::vector<DayInput> DrivenTwin::runIn() const {
    constexpr int kRetentionTimes = 5;
    if (!scenario_->steadyStart) return {};
    const int days = record_->firstRetentionDays;
    DayInput mean = inputOn(0);
    double fed = 0;
    double load = 0;
    for (int day = 0; day < days; ++day) {
        const DayInput input = inputOn(day);
        fed += input.flowM3PerDay;
        load += input.flowM3PerDay * input.codGPerL;
    }
    mean.codGPerL = fed > 0 ? load / fed : 0;
    std::vector<DayInput> inputs;
    for (int done = 0; done < kRetentionTimes * days; ++done) {
        // The load rises slowly, as the start states may be too few to take it at once.
        mean.flowM3PerDay = fed / days * std::min(1.0, 0.1 + 1.0 * done / days);
        inputs.push_back(mean);
    }
    return inputs;
}

double DrivenTwin::read(const Measured& measured) const {
    const auto gas = [&] {
        GasFlow sum;
        const std::size_t end = measured.tank ? *measured.tank + 1 : tankCount_;
        for (std::size_t tank = measured.tank.value_or(0); tank < end; ++tank) {
            const GasFlow own = tanks.gasOf(tank, record_->gasAtEndOfDay);
            sum.methaneNlPerDay += own.methaneNlPerDay;
            sum.biogasNlPerDay += own.biogasNlPerDay;
        }
        return sum;
    };
    const auto seen = [&] { return tanks.observe(measured.tank.value_or(0)); };
    const auto value = [&] {
        switch (measured.role) {
        case Role::Methane: return gas().methaneNlPerDay;
        case Role::Biogas: return gas().biogasNlPerDay;
        case Role::Vfa: return seen().vfaMmolPerL;
        case Role::Alkalinity: return seen().alkalinityMmolPerL;
        case Role::Ph: return seen().ph;
        case Role::Tan: return seen().tanMmolPerL;
        case Role::Pco2: return seen().pco2Bar;
        default: break;
        }
        const auto [methane, biogas] = gas();
        return biogas > 0 ? std::min(1.0, methane / biogas) : 0;
    };
    return measured.perTwinUnit * std::max(0.0, value());
}

std::vector<std::vector<double>> replay(const Scenario& scenario, const PlantRecord& record,
                                        const Monitor& monitor,
                                        const std::function<void(int, const DaySolver&)>& watch) {
    std::vector<std::vector<double>> series(record.measured.size());
    DrivenTwin twin(scenario, record);
    for (const DayInput& input : twin.runIn()) {
        if (!twin.tanks.advance(input)) refuseStall(record, 0);
    }
    if (watch) watch(0, twin.tanks);
    for (int day = 0; day < record.days(); ++day) {
        monitor.throwIfCancelled();
        if (!twin.tanks.advance(twin.inputOn(day))) refuseStall(record, day);
        for (std::size_t i = 0; i < series.size(); ++i)
            series[i].push_back(twin.read(record.measured[i]));
        if (watch) watch(day + 1, twin.tanks);
    }
    return series;
}

void refuseStall(const PlantRecord& record, int day) {
    throw InputError("The twin cannot be solved through {}. Look for an extreme parameter or feed.",
                     formatDay(record.firstDay + day, record.calendar));
}

void setNearest(ParameterSet& parameters, std::string_view key, double value) {
    const Parameter& parameter = parameters.describe(key);
    parameters.set(key, std::clamp(value, parameter.minimum, parameter.maximum));
}

bool actsOnDrivenTwin(const Model& model, std::string_view key) {
    const bool logged = std::ranges::any_of(
        std::span(model.feeds).first(2),
        [&](const FeedQuantity& feed) { return key == feed.key || key == feed.variationKey; });
    return !logged && key != "feeding" && key != "feeds_per_day" && key != "feed_minutes";
}

Parameter describeTwinValue(const Scenario& scenario, const PlantRecord& record,
                            const std::string& key) {
    if (const Parameter* trust = trustNamed(key)) return *trust;
    if (!key.starts_with(kStrengthPrefix)) return scenario.parameters.describe(key);
    return named(record.feeds, key.substr(kStrengthPrefix.size()), &FeedStream::name, "feed")
        .strength();
}

double twinValue(const Scenario& scenario, const std::string& key) {
    if (const Parameter* trust = trustNamed(key)) {
        const auto found = scenario.feedStrengths.find(key);
        return found == scenario.feedStrengths.end() ? trust->standard : found->second;
    }
    return key.starts_with(kStrengthPrefix)
               ? scenario.feedStrengths.at(key.substr(kStrengthPrefix.size()))
               : scenario.parameters[key];
}

void setTwinValue(Scenario& scenario, const std::string& key, double value) {
    if (key.starts_with(kStrengthPrefix)) {
        scenario.feedStrengths[key.substr(kStrengthPrefix.size())] = value;
    } else if (trustNamed(key) != nullptr) {
        scenario.feedStrengths[key] = value;
    } else {
        scenario.parameters.set(key, value);
    }
}

}  // namespace digestwin
