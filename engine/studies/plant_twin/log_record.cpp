#include "studies/plant_twin/log_record.h"

#include <algorithm>

#include <QDate>

#include "core/text.h"
#include "data/feeds.h"
#include "data/quality.h"
#include "learn/metrics.h"
#include "process/run.h"
#include "process/scenario_file.h"
#include "studies/forecast/column_notes.h"
#include "studies/plant_warnings.h"

namespace digestwin {
namespace {

std::vector<double> dailyOf(const InputFile& log, std::size_t column) {
    return log.table.daily(
        {.values = possibleValues(log.table.columns[column], log.meanings[column].role)});
}

std::vector<ReactorDescription> reactorsOf(const InputFile& log, const std::string& reactor) {
    std::vector<ReactorDescription> reactors = log.mapping.reactors;
    std::erase_if(reactors,
                  [&](const auto& own) { return !reactor.empty() && own.name != reactor; });
    return reactors;
}

/// As the mapping says, or as a saved run names its tanks.
bool inSeries(const InputFile& log) {
    const std::vector<ReactorDescription>& reactors = log.mapping.reactors;
    return log.mapping.arrangement == Arrangement::Series ||
           (!reactors.empty() && std::ranges::all_of(reactors, [](const auto& own) {
               return own.name.starts_with("tank") && !own.volumeM3;
           }));
}

/// Of the plant's feed.
double feedShareOf(const InputFile& log, const std::string& reactor) {
    const std::vector<ReactorDescription> own = reactorsOf(log, reactor);
    if (reactor.empty() || own.empty() || inSeries(log)) return 1;
    const double byVolume =
        own.front().volumeM3.value_or(kMissing) / loggedVolumeM3(log, {}).value_or(kMissing);
    return own.front().feedShare.value_or(
        std::isnan(byVolume) ? 1 / static_cast<double>(log.mapping.reactors.size()) : byVolume);
}

/// The NL/d, mmol/L, bar or fraction of the twin in the column's unit, or missing.
double perTwinUnitOf(const Column& column, Role role) {
    const std::optional<Unit> unit = parseUnit(column.unit);
    const auto scaleAs = [&](Dimension dimension) {
        return unit && unit->dimension == dimension ? unit->scale : kMissing;
    };
    const auto weighing = [&](double mgPerMmol) {
        return mgPerMmol / toMgPerL(column, mgPerMmol).value_or(kMissing);
    };
    switch (role) {
    case Role::Methane:
    case Role::Biogas: return 1 / kLitresPerM3 / scaleAs(Dimension::Volume);
    case Role::Vfa: return weighing(kAceticAcidMgPerMmol);
    case Role::Alkalinity: return weighing(kCaco3MgPerMmolAlkalinity);
    case Role::Tan: return weighing(kNitrogenMgPerMmol);
    case Role::Ph: return 1;
    case Role::Pco2: return 1000 / scaleAs(Dimension::Pressure);
    case Role::MethaneFraction: return 100 / scaleAs(Dimension::Percent);
    default: return kMissing;
    }
}

bool modelHas(const Model& model, Role role) {
    return model.hasChemistry || isGas(role) || role == Role::Vfa || role == Role::Alkalinity;
}

/// Whether a derived column holds the same gas at normal conditions.
bool hasNormalCopy(const InputFile& log, const Column& column) {
    return log.table.find(column.name + ", derived at normal conditions") != nullptr;
}

bool isGapOrNoSample(const QualityFlag& flag) {
    return flag.problem.starts_with("Gap") || flag.problem.starts_with("Zero");
}

/// A set feed and a simulation repeat by nature.
bool deservesALook(const QualityFlag& flag, const InputFile& log, Role role) {
    return !isGapOrNoSample(flag) &&
           !(flag.problem.starts_with("Stuck") && (isFeed(role) || isSimulated(log)));
}

bool isInput(Role role) {
    return isFeed(role) || role == Role::Cod || role == Role::VolatileSolids ||
           role == Role::TotalSolids || role == Role::DigesterTemperature;
}

/// The quality check lets a feed jump as it likes, but a slip of the pen would flush the twin.
std::vector<QualityFlag> wildFeedFlags(const InputFile& log) {
    std::vector<QualityFlag> flags;
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        if (!isFeed(log.meanings[i].role)) continue;
        const Column& column = log.table.columns[i];
        const double wild = kWildFeedFactor * usualHighOf(column.values);
        for (std::size_t row = 0; row < column.values.size(); ++row) {
            const int day = log.table.days[row];
            if (column.values[row] > wild)
                flags.push_back(
                    {column.name, "Far above its usual high", day, day, column.values[row]});
        }
    }
    return flags;
}

std::vector<QualityFlag> flagsOf(const InputFile& log, const std::string& reactor,
                                 bool inputsOnly) {
    std::vector<QualityFlag> flags = qualityFlags(log, wildFeedFlags(log));
    std::erase_if(flags, [&](const QualityFlag& flag) {
        if (flag.column.empty()) return true;
        const Meaning& meaning = log.meanings[log.indexOf(flag.column)];
        // What looks odd in a sample may be the very upset that matters.
        const bool wanted = isInput(meaning.role) || (!inputsOnly && isGas(meaning.role));
        return !wanted || !meaning.reaches(reactor) || !deservesALook(flag, log, meaning.role);
    });
    return flags;
}

InputFile withoutFlagged(InputFile log, const std::string& reactor) {
    for (const QualityFlag& flag : flagsOf(log, reactor, false)) {
        std::vector<double>& values = log.table.columns[log.indexOf(flag.column)].values;
        for (std::size_t row = 0; row < values.size(); ++row) {
            const int day = log.table.days[row];
            if (day >= flag.firstDay && day <= flag.lastDay) values[row] = kMissing;
        }
    }
    return log;
}

/// Builds the record of a log whose flags have been dealt with.
class Tier {
public:
    Tier(const TwinOptions& options, const InputFile& log)
        : options_(options),
          log_(log),
          twin_{.scenario = options.scenario,
                .record = {.firstDay = log.table.days.front(),
                           .calendar = log.table.calendar,
                           .feeds = streamsOf(log, options.reactor),
                           .celsius = {celsiusOf(log, options.reactor)}}} {
        twin_.scenario = tiedToLog(options.scenario, log, options.reactor, twin_.record.feeds);
        twin_.scenario.validate();
        for (const FeedStream& feed : twin_.record.feeds)
            feed.strength().check(twin_.scenario.feedStrengths.at(feed.name));
        for (const Parameter& trust : trustParameters())
            trust.check(twinValue(twin_.scenario, trust.key));
    }

    TiedTwin tie() && {
        PlantRecord& record = twin_.record;
        const int reading = options_.settings.whole("gas_reading");
        record.gasAtEndOfDay = reading == 0 ? isSimulated(log_) : reading == 2;
        describeTanks();
        describeInputs();
        record.bridgeGaps(record.days());
        const double volume = twin_.scenario.parameters["volume"];
        requirePlausible(record.retentionDays(volume));
        record.chooseScoredDays(volume, options_.settings);
        addMeasured();
        return std::move(twin_);
    }

private:
    template <class... Args>
    void note(fmt::format_string<Args...> text, Args&&... args) {
        twin_.notes.push_back(fmt::format(text, std::forward<Args>(args)...));
    }

    void describeTanks() {
        const Parameter& range = twin_.scenario.parameters.describe("volume");
        const std::string volume = range.format(twin_.scenario.parameters["volume"]);
        const std::optional<double> logged = loggedVolumeM3(log_, options_.reactor);
        const std::size_t count = reactorsOf(log_, options_.reactor).size();
        if (!logged) {
            note("The log's mapping gives no volume, so the twin keeps its own {}.", volume);
        } else if (*logged < range.minimum || *logged > range.maximum) {
            twin_.record.sizeOverTwin = *logged / std::clamp(*logged, range.minimum, range.maximum);
            note("No twin can have {}, so it is a scale model of {}.", range.format(*logged),
                 volume);
        } else if (range.format(*logged) != volume) {
            note("The twin keeps its {}, where the log's mapping has {}.", volume,
                 range.format(*logged));
        }
        if (count > 1 && !inSeries(log_) && twin_.scenario.tanks() == 1)
            note("The {} parallel digesters are one tank of {}.", count, volume);
        else if (!logged)
            note("It has {} tank{}.", twin_.scenario.tanks(),
                 twin_.scenario.tanks() == 1 ? "" : "s in series");
    }

    void describeInputs() {
        if (std::isnan(meanOf(twin_.record.celsius.values)))
            note("The log gives no temperature with a unit, so the twin keeps its own.");
        if (const double swing = twin_.scenario.parameters["season_amplitude"]; swing > 0)
            note("The twin's season of ±{} % is counted from the log's first day.",
                 formatNumber(100 * swing, 3));
        if (twin_.record.gasAtEndOfDay)
            note("The gas is taken as its rate at the end of each day, as a simulation gives it.");
    }

    void requirePlausible(double retentionDays) const {
        if (std::isinf(retentionDays)) throw InputError("The log's feed is nil on every day.");
        const ParameterSet& parameters = twin_.scenario.parameters;
        const bool unstated = !loggedVolumeM3(log_, options_.reactor) && !isSimulated(log_) &&
                              parameters["volume"] == parameters.describe("volume").standard;
        if (unstated ? retentionDays >= 5 && retentionDays <= 200 : retentionDays >= 0.2) return;
        throw InputError(
            "The feed would pass through the twin's {} m³ in {} days. Give the reactors' volumes "
            "in the log's mapping, or set the twin's volume.",
            formatNumber(twin_.scenario.parameters["volume"]), formatNumber(retentionDays, 2));
    }

    [[nodiscard]] std::optional<std::size_t> tankOf(const Meaning& meaning) const {
        const auto tanks = static_cast<std::size_t>(twin_.scenario.tanks());
        std::size_t tank = options_.settings.whole("sampled_tank") - 1;
        if (inSeries(log_) && !meaning.reactor.empty()) {
            tank = std::ranges::find(log_.mapping.reactors, meaning.reactor,
                                     &ReactorDescription::name) -
                   log_.mapping.reactors.begin();
        } else if (isGas(meaning.role)) {
            return std::nullopt;
        }
        if (tank >= tanks)
            throw InputError("Tank {} is sampled, but the twin has only {}. Change its tanks.",
                             tank + 1, tanks);
        return tank;
    }

    void addMeasured() {
        const Scenario& scenario = twin_.scenario;
        const std::vector<std::size_t> all =
            comparableColumns(log_, options_.reactor, *scenario.model);
        std::vector<std::size_t> chosen;
        for (const std::string& name : options_.measured) {
            const std::size_t column = log_.indexOf(name, options_.reactor);
            if (std::ranges::count(all, column) == 0)
                throw InputError(
                    "The {} model has nothing to compare with {}. Check its role and its unit.",
                    scenario.model->name, inQuotes(name));
            if (std::ranges::count(chosen, column) == 0) chosen.push_back(column);
        }
        if (chosen.empty()) chosen = all;
        const bool hasMethane = std::ranges::any_of(chosen, [&](std::size_t column) {
            return log_.meanings[column].role == Role::Methane;
        });
        for (const std::size_t column : chosen)
            add(column, hasMethane && options_.measured.empty());
        if (twin_.record.measured.empty())
            throw InputError(
                "The log has nothing to compare the twin with. That takes a column of gas, VFA or "
                "alkalinity, with its role and its unit.");
    }

    void add(std::size_t column, bool mayLeaveOut) {
        const Column& own = log_.table.columns[column];
        const Meaning& meaning = log_.meanings[column];
        const Scenario& scenario = twin_.scenario;
        std::optional<Measured> measured = measuredBy(own, meaning.role, scenario);
        if (!measured) {
            const std::string reason =
                fmt::format("{} is total biogas, and the {} model only gives methane.",
                            inQuotes(own.name), scenario.model->name);
            if (!mayLeaveOut)
                throw NoMethaneFraction(
                    "{} State the gas's methane fraction, or choose a model with chemistry.",
                    reason);
            note("{} Without a methane fraction, it is left out.", reason);
            return;
        }
        measured->tank = tankOf(meaning);
        measured->values = dailyOf(log_, column);
        measured->setFloor(twin_.record.days());
        if (isGas(meaning.role)) {
            measured->perTwinUnit *= twin_.record.sizeOverTwin;
            const ColumnMapping* mapped = log_.mapping.find(meaning.source);
            if (!isSimulated(log_) && !parseUnit(own.unit).value_or(Unit()).normal &&
                (mapped == nullptr || mapped->basis != Basis::Normal))
                note("{} is taken as at normal conditions.", inQuotes(own.name));
        }
        if (meaning.role == Role::Biogas && !scenario.model->hasChemistry)
            note("The twin's total biogas is its methane over the stated fraction of {}.",
                 scenario.methaneFraction.value_or(1));
        twin_.record.measured.push_back(std::move(*measured));
    }

    const TwinOptions& options_;
    const InputFile& log_;
    TiedTwin twin_;
};

}  // namespace

bool isSimulated(const InputFile& log) {
    return log.table.synthetic || log.table.find(kMethaneColumn) != nullptr;
}

std::vector<std::string> separateReactors(const InputFile& log) {
    std::vector<std::string> names;
    for (const Meaning& meaning : log.meanings) {
        if (!isGas(meaning.role)) continue;
        if (meaning.reactor.empty() || inSeries(log)) return {};
        if (std::ranges::count(names, meaning.reactor) == 0) names.push_back(meaning.reactor);
    }
    return names.size() > 1 ? names : std::vector<std::string>();
}

std::optional<double> loggedVolumeM3(const InputFile& log, const std::string& reactor) {
    double sum = 0;
    for (const ReactorDescription& own : reactorsOf(log, reactor))
        sum += own.volumeM3.value_or(kMissing);
    return sum > 0 ? std::optional(sum) : std::nullopt;
}

Scenario tiedToLog(Scenario scenario, const InputFile& log, const std::string& reactor,
                   std::span<const FeedStream> feeds) {
    scenario.schedule = {};
    scenario.recordedFeed.reset();
    ParameterSet& parameters = scenario.parameters;
    if (log.table.calendar == Calendar::Dates)
        setNearest(parameters, "first_day",
                   QDate(1970, 1, 1).addDays(log.table.days.front()).dayOfYear());

    const double ownCod = FeedCod(scenario).at(parameters[scenario.model->feeds[1].key]);
    bool tied = true;
    for (const FeedStream& feed : feeds) {
        const Parameter strength = feed.strength();
        const double usual = feed.sampled == Role::Other && isSimulated(log)
                                 ? std::clamp(ownCod, strength.minimum, strength.maximum)
                                 : strength.standard;
        tied &= !scenario.feedStrengths.emplace(feed.name, usual).second;
    }
    // A fitted volume may be somewhat less than the mapping's, as grit takes room.
    const std::optional<double> volume = loggedVolumeM3(log, reactor);
    const double share = parameters["volume"] / volume.value_or(parameters["volume"]);
    if (tied && share > 0.6 && share < 1.1) return scenario;

    const auto count = static_cast<double>(reactorsOf(log, reactor).size());
    if (volume) setNearest(parameters, "volume", *volume);
    if (inSeries(log) && count > 0) {
        setNearest(parameters, "tanks", volume ? count : std::max(count, parameters["tanks"]));
    } else if (volume || !isSimulated(log)) {
        parameters.set("tanks", 1);
    }
    if (isSimulated(log)) return scenario;
    // A plant was at work before its log began, and its season is in its temperature.
    scenario.steadyStart = true;
    parameters.set("season_amplitude", 0);
    return scenario;
}

double m3PerUnitOf(const InputFile& log, std::size_t column, const std::string& reactor) {
    const std::optional<Unit> unit = parseUnit(log.table.columns[column].unit);
    // A load, as in "kg VS/d", says nothing of the flow.
    if (!unit || unit->substance == "vs" || unit->substance == "cod" ||
        (unit->dimension != Dimension::Volume && unit->dimension != Dimension::Mass))
        return kMissing;
    return unit->scale * (log.meanings[column].reactor.empty() ? feedShareOf(log, reactor) : 1);
}

FeedStream streamOf(const InputFile& log, std::size_t column, const std::string& reactor) {
    const Column& own = log.table.columns[column];
    FeedStream stream{own.name,
                      {log.table.daily({.values = possibleValues(own, Role::Feedstock)})}};
    const double scale = m3PerUnitOf(log, column, reactor);
    for (double& value : stream.m3PerDay.values) value *= scale;

    for (const Feed& feed : feedsOf(log, log.mapping, reactor)) {
        if (feed.column != column) continue;
        // Whichever is sampled more often.
        std::ptrdiff_t most = 0;
        for (const auto& [role, samples] : {std::pair(Role::Cod, feed.cod),
                                            std::pair(Role::VolatileSolids, feed.volatileSolids)}) {
            if (!samples) continue;
            const auto count = std::ranges::count_if(*samples, [](double v) { return v > 0; });
            if (count <= most) continue;
            most = count;
            stream.sampled = role;
            stream.samples.values =
                log.table.daily({.values = {std::begin(*samples), std::end(*samples)}});
        }
    }
    // The published runs give their substrate, and leave out the VFA of their feed.
    if (const Column* substrate = log.table.find("S1_in_mg_L");
        substrate != nullptr && stream.sampled == Role::Other) {
        const FeedCod cod(presetNamed(kReferencePreset));
        stream.sampled = Role::Cod;
        stream.samples.values = log.table.daily(*substrate);
        for (double& value : stream.samples.values) value = cod.at(value);
    }
    return stream;
}

std::vector<FeedStream> streamsOf(const InputFile& log, const std::string& reactor) {
    log.requireTime();
    if (!reactor.empty() && std::ranges::count(log.meanings, reactor, &Meaning::reactor) == 0)
        throw InputError("The log has no reactor {}.", inQuotes(reactor));
    if (const auto separate = separateReactors(log); reactor.empty() && !separate.empty())
        throw InputError("Each of {} has its own gas, and so its own twin. Choose a reactor.",
                         joined(separate));
    std::vector<FeedStream> streams;
    for (const Feed& feed : feedsOf(log, log.mapping, reactor)) {
        streams.push_back(streamOf(log, feed.column, reactor));
        if (std::isnan(meanOf(streams.back().m3PerDay.values)))
            throw InputError(
                "{} gives no volume or mass of feed. Give it values, and a unit such as m3/d or "
                "t/d in its heading or in the log's mapping.",
                inQuotes(streams.back().name));
    }
    if (streams.empty())
        throw InputError("The log has no feed. Give a column the role of flow or of feedstock.");
    return streams;
}

std::vector<double> celsiusOf(const InputFile& log, const std::string& reactor) {
    std::vector<double> mean(log.table.days.back() - log.table.days.front() + 1, kMissing);
    std::vector<int> counts(mean.size());
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        const std::optional<Unit> unit = parseUnit(log.table.columns[i].unit);
        if (log.meanings[i].role != Role::DigesterTemperature ||
            !log.meanings[i].reaches(reactor) || !unit || unit->dimension != Dimension::Temperature)
            continue;
        const std::vector<double> own = dailyOf(log, i);
        for (std::size_t day = 0; day < own.size(); ++day) {
            if (std::isnan(own[day])) continue;
            const double celsius = unit->toSi(own[day]);
            mean[day] =
                counts[day]++ == 0 ? celsius : mean[day] + (celsius - mean[day]) / counts[day];
        }
    }
    return mean;
}

std::optional<Measured> measuredBy(const Column& column, Role role, const Scenario& scenario) {
    double scale = perTwinUnitOf(column, role);
    if (role == Role::Biogas && !scenario.model->hasChemistry)
        scale /= scenario.methaneFraction.value_or(kMissing);
    if (std::isnan(scale) || !modelHas(*scenario.model, role)) return std::nullopt;
    return Measured{.name = column.name, .unit = column.unit, .role = role, .perTwinUnit = scale};
}

std::vector<std::size_t> comparableColumns(const InputFile& log, const std::string& reactor,
                                           const Model& model) {
    const bool plantHasGas = std::ranges::any_of(
        log.meanings, [](const Meaning& own) { return isGas(own.role) && own.reactor.empty(); });
    const bool simulated = isSimulated(log);
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        const Meaning& meaning = log.meanings[i];
        const Column& column = log.table.columns[i];
        // The gas must be that of the twin: of the chosen reactor, or else of the whole plant.
        const bool foreignGas =
            isGas(meaning.role) && meaning.reactor != reactor && (plantHasGas || !reactor.empty());
        // A saved run gives a unit to all that is as a laboratory has it.
        const bool bareState = simulated && column.unit.empty() && meaning.role != Role::Ph;
        if (meaning.reaches(reactor) && !foreignGas && !bareState &&
            modelHas(model, meaning.role) && !std::isnan(perTwinUnitOf(column, meaning.role)) &&
            !hasNormalCopy(log, column) && !std::isnan(meanOf(column.values)))
            columns.push_back(i);
    }
    std::ranges::stable_partition(columns,
                                  [&](std::size_t i) { return isGas(log.meanings[i].role); });
    return columns;
}

std::vector<QualityFlag> flaggedInputs(const InputFile& log, const std::string& reactor) {
    return flagsOf(log, reactor, true);
}

TiedTwin tie(const TwinOptions& options) {
    constexpr int kFewestDays = 14;
    options.log.requireTime();
    const Table& table = options.log.table;
    if (const int days = table.days.back() - table.days.front() + 1; days < kFewestDays)
        throw InputError("The log has {} days, and a twin needs {}.", days, kFewestDays);
    if (options.flagged == Flagged::Drop) {
        TiedTwin twin = Tier(options, withoutFlagged(options.log, options.reactor)).tie();
        twin.notes.emplace_back("Flagged inputs and gas count as missing.");
        return twin;
    }
    TiedTwin twin = Tier(options, options.log).tie();
    if (options.flagged == Flagged::Keep) return twin;
    const std::vector<QualityFlag> flags = flaggedInputs(options.log, options.reactor);
    if (flags.empty()) return twin;
    const QualityFlag& first = flags.front();
    throw Unconfirmed(
        "The twin's inputs have {} quality flag{}, the first on {} in {}: {}. Say whether to keep "
        "flagged values, or to drop them and bridge the gaps.",
        flags.size(), flags.size() == 1 ? "" : "s", formatDay(first.firstDay, table.calendar),
        inQuotes(first.column), first.problem);
}

}  // namespace digestwin
