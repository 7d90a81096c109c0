#include "studies/plant_twin/twin_forecaster.h"

#include <algorithm>

#include "core/text.h"
#include "learn/metrics.h"
#include "process/scenario_file.h"
#include "studies/forecast/column_notes.h"
#include "studies/plant_twin/log_record.h"
#include "studies/plant_twin/parameter_fit.h"

namespace digestwin {
namespace {

constexpr int kLongestHistoryDays = 1500;
constexpr int kRunInDays = 150;
constexpr int kErrorDays = 60;
constexpr double kMostOverUsualHigh = 2;

/// The last error and an exponential mean of the errors, up to each day.
class RecentError {
public:
    void addDay(double error, double largest) {
        constexpr double kMemoryDays = 20;
        constexpr double kLastFades = 0.7;
        weight_ *= 1 - 1 / kMemoryDays;
        if (std::isnan(error)) {
            last = std::lerp(mean, last, kLastFades);
            return;
        }
        last = std::clamp(error, mean - largest, mean + largest);
        mean += (last - mean) / ++weight_;
    }

    double last = 0;
    double mean = 0;

private:
    double weight_ = 0;
};

const std::string& reactorOf(const ForecastOptions& options) {
    return options.log.meanings[options.columnOf(options.target)].reactor;
}

std::vector<FeedStream> streamsOf(const ForecastOptions& options) {
    if (options.feeds.empty()) throw InputError("The twin needs at least one feed column.");
    std::vector<FeedStream> streams;
    for (const std::string& feed : options.feeds)
        streams.push_back(streamOf(options.log, options.columnOf(feed), reactorOf(options)));
    return streams;
}

Scenario twinOf(const ForecastOptions& options) {
    Scenario scenario = tiedToLog(options.twin ? *options.twin : presetNamed(kOpeningPreset),
                                  options.log, reactorOf(options), streamsOf(options));
    if (!scenario.methaneFraction) scenario.methaneFraction = options.settings["methane_share"];
    return scenario;
}

/// The target's unit for a NL/d of the twin's gas, or missing.
double perTwinUnitOf(const ForecastOptions& options, const Scenario& scenario) {
    const Column& target = options.log.table.columns[options.columnOf(options.target)];
    const auto measured =
        measuredBy({target.name, target.unit.empty() ? options.unit : target.unit},
                   options.gas == GasKind::Methane ? Role::Methane : Role::Biogas, scenario);
    return measured ? measured->perTwinUnit : kMissing;
}

std::vector<double> m3PerUnitOf(const ForecastOptions& options) {
    std::vector<double> scales;
    for (const std::string& feed : options.feeds)
        scales.push_back(m3PerUnitOf(options.log, options.columnOf(feed), reactorOf(options)));
    return scales;
}

/// Missing unless the log's mapping or the user's own twin gives it.
double volumeOf(const ForecastOptions& options) {
    return loggedVolumeM3(options.log, reactorOf(options))
        .value_or(options.twin ? options.twin->parameters["volume"] : kMissing);
}

bool hasMissing(std::span<const double> values) {
    return std::ranges::any_of(values, [](double value) { return std::isnan(value); });
}

}  // namespace

TwinForecaster::TwinForecaster(const ForecastOptions& options)
    : scenario_(twinOf(options)),
      seed_(options.seed),
      methane_(options.gas == GasKind::Methane),
      gasAtEndOfDay_(isSimulated(options.log)),
      perTwinUnit_(perTwinUnitOf(options, scenario_)),
      volumeM3_(volumeOf(options)),
      m3PerUnit_(m3PerUnitOf(options)) {
    for (const FeedStream& feed : streamsOf(options)) sampled_.push_back(feed.sampled);
}

// The bytes are the scenario. The parts are lists of numbers.
TwinForecaster::TwinForecaster(const SavedModel& saved) : scenario_(twinFromToml(saved.bytes)) {
    saved.require(saved.numbers.size() == 6 && saved.parts.size() == 5);
    auto number = saved.numbers.begin();
    for (bool* flag : {&methane_, &gasAtEndOfDay_}) *flag = *number++ != 0;
    for (double* value : {&perTwinUnit_, &volumeM3_, &usualGas_, &largestError_})
        *value = *number++;
    m3PerUnit_ = saved.parts[0].numbers;
    for (const double sampled : saved.parts[1].numbers)
        sampled_.push_back(sampled != 0 ? Role::Cod : Role::Other);
    usualStates_ = saved.parts[2].numbers;
    lasting_ = saved.parts[3].numbers;
    largestAmounts_ = saved.parts[4].numbers;
    saved.require(sampled_.size() == m3PerUnit_.size() &&
                  largestAmounts_.size() == sampled_.size() && largestError_ >= 0 &&
                  usualStates_.size() == scenario_.tanks() * scenario_.model->states.size());
}

SavedModel TwinForecaster::save() const {
    std::vector<double> sampled;
    for (const Role role : sampled_) sampled.push_back(role == Role::Other ? 0 : 1);
    return {.kind = kKind,
            .numbers = {methane_ ? 1.0 : 0, gasAtEndOfDay_ ? 1.0 : 0, perTwinUnit_, volumeM3_,
                        usualGas_, largestError_},
            .bytes = toToml(scenario_),
            .parts = {{"feed-units", m3PerUnit_},
                      {"sampled", sampled},
                      {"states", usualStates_},
                      {"lasting", lasting_},
                      {"largest-amounts", largestAmounts_}}};
}

PlantRecord TwinForecaster::recordOf(const LogView& view, int first, int end) const {
    const auto valuesOf = [&](const auto& valueOn) {
        std::vector<double> values(end - first);
        for (int row = first; row < end; ++row) values[row - first] = valueOn(row);
        return values;
    };
    // What was known before the first day carries into it.
    const auto carried = [&](const KnownSeries& series) {
        Logged input{valuesOf([&](int row) { return series[row]; })};
        if (std::isnan(input.values.front()))
            input.values.front() = series.meanAt(first, Memory::Month);
        return input;
    };
    const double size = volumeM3_ / scenario_.parameters["volume"];
    PlantRecord record{
        .celsius = carried(view.celsius()),
        .measured = {{.role = methane_ ? Role::Methane : Role::Biogas,
                      .perTwinUnit = perTwinUnit_ * size,
                      .values = valuesOf([&](int row) { return view.target()[row]; })}},
        .gasAtEndOfDay = gasAtEndOfDay_,
        .sizeOverTwin = size,
        .daysBefore = first};
    if (view.feedCount() != m3PerUnit_.size()) refuseModel(kKind);
    for (std::size_t i = 0; i < view.feedCount(); ++i) {
        if (!scenario_.feedStrengths.contains(view.feed(i).name())) refuseModel(kKind);
        const auto amountOn = [&](int row) {
            const double amount =
                row > view.origin() ? view.expectedFeed(i, row) : view.feed(i)[row];
            return m3PerUnit_[i] * (amount > largestAmounts_[i] ? largestAmounts_[i] : amount);
        };
        record.feeds.push_back(
            {view.feed(i).name(), {valuesOf(amountOn)}, sampled_[i], carried(view.samples(i))});
    }
    record.bridgeGaps(record.days());
    return record;
}

void TwinForecaster::assumeWhatIsUnknown(const LogView& history, int first) {
    const int end = history.origin() + 1;
    if (hasMissing(m3PerUnit_)) {
        std::ranges::fill(m3PerUnit_, 1);
        volumeM3_ = perTwinUnit_ = kMissing;
    }
    if (std::isnan(volumeM3_)) {
        volumeM3_ = scenario_.parameters["volume"];
        const double days = recordOf(history, first, end).retentionDays(volumeM3_);
        if (std::isfinite(days)) volumeM3_ *= history.retentionDays() / days;
    }
    if (!std::isnan(perTwinUnit_)) return;
    perTwinUnit_ = 1;
    const PlantRecord record = recordOf(history, first, end);
    const double ratio =
        meanOf(record.measured.front().values) / meanOf(replay(scenario_, record).front());
    if (std::isfinite(ratio) && ratio > 0) perTwinUnit_ = ratio;
}

void TwinForecaster::fit(const LogView& history, const Monitor& monitor) {
    const int end = history.origin() + 1;
    const int first = std::max(0, end - kLongestHistoryDays);
    largestAmounts_.clear();
    for (std::size_t i = 0; i < history.feedCount(); ++i) {
        const std::span<const double> amounts = history.feed(i).values().first(end);
        largestAmounts_.push_back(kMostOverUsualHigh *
                                  usualHighOf({amounts.begin(), amounts.end()}));
    }
    assumeWhatIsUnknown(history, first);
    PlantRecord record = recordOf(history, first, end);
    record.chooseScoredDays(scenario_.parameters["volume"], ParameterSet(plantTwinParameters()));
    scenario_ =
        fitParameters(scenario_, record,
                      {.endDay = record.days(), .starts = 2, .seed = seed_, .threads = false},
                      monitor.silent())
            .scenario;

    std::vector<double> errors =
        replay(scenario_, record, monitor, [&](int done, const DaySolver& tanks) {
            if (done == record.days()) usualStates_ = tanks.states();
        }).front();
    usualGas_ = meanOf(errors);
    for (int day = 0; day < record.days(); ++day)
        errors[day] =
            record.scored[day] ? record.measured.front().values[day] - errors[day] : kMissing;
    learnCorrections(errors, history.horizon());
}

void TwinForecaster::learnCorrections(std::span<const double> errors, int horizon) {
    largestError_ = 3 * robustSizeOf(errors);
    lasting_.clear();
    for (int lead = 1; lead <= horizon; ++lead) {
        // Least squares on the mean error, and on the last one's departure from it.
        double aa = 0;
        double ab = 0;
        double bb = 0;
        double ay = 0;
        double by = 0;
        RecentError recent;
        for (std::size_t day = 0; day + lead < errors.size(); ++day) {
            recent.addDay(errors[day], largestError_);
            if (std::isnan(errors[day + lead])) continue;
            const double a = recent.last - recent.mean;
            const double b = recent.mean;
            const double y = std::clamp(errors[day + lead], b - largestError_, b + largestError_);
            aa += a * a;
            ab += a * b;
            bb += b * b;
            ay += a * y;
            by += b * y;
        }
        const double determinant = aa * bb - ab * ab;
        for (const double share : {ay * bb - by * ab, by * aa - ay * ab})
            lasting_.push_back(determinant > 0 ? std::clamp(share / determinant, 0.0, 1.0) : 0);
    }
}

std::pair<Path, Path> TwinForecaster::partsOf(const LogView& view) const {
    if (std::ssize(lasting_) != 2L * view.horizon()) refuseModel(kKind);
    const int first = std::max(0, view.origin() - kRunInDays);
    const int known = view.origin() + 1 - first;
    const PlantRecord record = recordOf(view, first, view.origin() + view.horizon() + 1);
    const Measured& gas = record.measured.front();
    DrivenTwin twin(scenario_, record);
    twin.tanks.setStates(usualStates_);
    RecentError recent;
    Path own;
    Path correction;
    for (int day = 0; day < record.days(); ++day) {
        if (!twin.tanks.advance(twin.inputOn(day)))
            return {Path(view.horizon(), view.lastTarget()), Path(view.horizon(), 0)};
        if (day >= known) {
            const std::size_t place = 2 * own.size();
            own.push_back(twin.read(gas));
            correction.push_back(lasting_[place] * (recent.last - recent.mean) +
                                 lasting_[place + 1] * recent.mean);
        } else if (day >= known - kErrorDays) {
            recent.addDay(record.isBridged(day) ? kMissing : gas.values[day] - twin.read(gas),
                          largestError_);
        }
    }
    return {own, correction};
}

Path TwinForecaster::forecast(const LogView& view) const {
    auto [path, correction] = partsOf(view);
    for (std::size_t i = 0; i < path.size(); ++i) path[i] = std::max(0.0, path[i] + correction[i]);
    return path;
}

ExplainedForecast TwinForecaster::explain(const LogView& view) const {
    const auto [own, correction] = partsOf(view);
    const std::string& unit = view.target().unit();
    ExplainedForecast result{usualGas_,
                             {{"The twin on the feed", own.back() - usualGas_, own.back(), unit},
                              {"Its recent error", correction.back(), correction.back(), unit}}};
    result.floorAtZero();
    return result;
}

void addTwinInputs(const ForecastOptions& options, PlantPhysics& physics,
                   std::vector<std::string>& notes) {
    physics.celsius = Track({.values = celsiusOf(options.log, reactorOf(options))});
    for (FeedStream& feed : streamsOf(options))
        physics.samples.emplace_back(Column{.values = std::move(feed.samples.values)});
    const Scenario scenario = twinOf(options);
    notes.push_back(fmt::format(
        "The twin is of the {} model, and is calibrated on the gas before validation, and again "
        "before the test.",
        scenario.model->name));
    if (options.gas == GasKind::Biogas && !scenario.model->hasChemistry)
        notes.push_back(fmt::format("Its gas is made up to total biogas by a CH₄ fraction of {}.",
                                    scenario.methaneFraction.value_or(1)));
    if (std::isnan(volumeOf(options)) || hasMissing(m3PerUnitOf(options)))
        notes.emplace_back(
            "Without the volume and each feed's unit, the twin is sized by the retention time.");
}

}  // namespace digestwin
