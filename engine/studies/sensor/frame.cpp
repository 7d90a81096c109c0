#include "studies/sensor/frame.h"

#include <algorithm>
#include <cmath>

#include <QRegularExpression>

#include "core/conventions.h"
#include "core/error.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "learn/metrics.h"
#include "learn/sensor/anchored.h"
#include "learn/sensor/series.h"
#include "studies/plant_warnings.h"

namespace digestwin {
namespace {

constexpr int kStaleDays = 14;
constexpr std::size_t kMostNotes = 5;

/// A series, and what was last seen of it on any day.
class Timeline {
public:
    Timeline(std::span<const int> days, std::vector<double> values)
        : days_(days), values_(std::move(values)) {
        for (std::size_t row = 0; row < values_.size(); ++row) {
            if (!std::isnan(values_[row])) present_.push_back(row);
        }
    }

    [[nodiscard]] const std::vector<double>& values() const { return values_; }

    [[nodiscard]] std::optional<std::size_t> lastRowBy(int day) const {
        const auto after = std::ranges::upper_bound(present_, day, {},
                                                    [&](std::size_t row) { return days_[row]; });
        return after == present_.begin() ? std::nullopt : std::optional(*(after - 1));
    }

    /// Missing if the last value is older than that.
    [[nodiscard]] double lastBy(int day, int oldestDays = kStaleDays) const {
        const auto row = lastRowBy(day);
        return row && day - days_[*row] <= oldestDays ? values_[*row] : kMissing;
    }

    [[nodiscard]] Timeline fading(double halfLifeDays) const {
        std::vector<double> means = fadingMeans(days_, values_, halfLifeDays);
        for (std::size_t row = 0; row < means.size(); ++row) {
            if (std::isnan(values_[row])) means[row] = kMissing;
        }
        return {days_, std::move(means)};
    }

private:
    std::span<const int> days_;
    std::vector<double> values_;
    std::vector<std::size_t> present_;
};

std::vector<double> scaled(std::vector<double> values, double scale) {
    for (double& value : values) value *= scale;
    return values;
}

/// With each value at most five times the larger of the two before it.
std::vector<double> withoutLeaps(std::vector<double> values) {
    std::array before{kMissing, kMissing};
    for (double& value : values) {
        if (std::isnan(value)) continue;
        const double most = 5 * std::max(before[0], before[1]);
        before = {before[1], value};
        if (most > 0) value = std::min(value, most);
    }
    return values;
}

/// As toMgPerL, or missing. Without a unit, only the size tells mg/L from g/L and mol/L.
double mgPerUnitOf(const Column& column, double mgPerMmol, std::vector<std::string>& notes) {
    const bool known = !column.unit.empty() || quantileOf(column.values, 0.5) > 50;
    const double scale = known ? toMgPerL(column, mgPerMmol).value_or(kMissing) : kMissing;
    if (std::isnan(scale)) {
        notes.push_back(fmt::format(
            "{} has no values in a unit such as mg/L, g/L or mmol/L, so there is no VFA/ALK.",
            inQuotes(column.name)));
    } else if (column.unit.empty()) {
        notes.push_back(
            fmt::format("{} states no unit, and is taken as mg/L.", inQuotes(column.name)));
    }
    return scale;
}

/// One reactor's series.
struct Reactor {
    Timeline target;
    Timeline alkalinity;
    std::vector<Timeline> targetMeans;
    std::vector<std::array<Timeline, 3>> inputs;  ///< Each with its recent and its slower mean.
};

std::vector<double> readingsOf(const SensorOptions& options, std::size_t column,
                               std::vector<std::string>& notes) {
    const Table& table = options.log->table;
    std::vector<double> values = table.columns[column].values;
    const auto absurd = std::not_fn(isPossiblePh);
    if (const auto count = std::ranges::count_if(values, absurd);
        count > 0 && options.log->meanings[column].role == Role::Ph) {
        std::ranges::replace_if(values, absurd, kMissing);
        notes.push_back(fmt::format("{} is outside 3 to 11 on {} days, which count as missing.",
                                    inQuotes(table.columns[column].name), count));
    }
    const Role role = options.log->meanings[column].role;
    const std::vector<double> possible =
        role == Role::Tan || role == Role::Pco2 ? withoutLeaps(values) : values;
    for (std::size_t row = 0, noted = 0; row < values.size(); ++row) {
        if (const bool leap = values[row] > possible[row]; !leap) continue;
        if (noted++ < kMostNotes)
            notes.push_back(
                fmt::format("{} leaps to {} on {}. It may be mistyped, so it counts as missing.",
                            inQuotes(table.columns[column].name), formatNumber(values[row]),
                            formatDay(table.days[row], table.calendar)));
        values[row] = kMissing;
    }
    const int window = options.settings.whole("smoothing");
    return window == 0 ? values
                       : smoothedCausally(table.days, values, window,
                                          options.settings.whole("smoothing_degree"));
}

void requireSuited(const SensorOptions& options) {
    if (options.inputs.empty()) throw InputError("Name at least one input.");
    if (options.inputs.size() > SensorOptions::kMostInputs)
        throw InputError("A sensor takes up to {} inputs, and {} are named.",
                         SensorOptions::kMostInputs, options.inputs.size());
    const int window = options.settings.whole("smoothing");
    if (const int least = options.settings.whole("smoothing_degree") + 2;
        window > 0 && window < least)
        throw InputError("smoothing is {}. At this degree it must be 0, or {} days or more.",
                         window, least);
    if (window + options.settings.whole("lags") > 0) options.log->requireTime();
    if (options.settings["vfa_alk_warning"] > options.settings["vfa_alk_critical"])
        throw InputError("vfa_alk_warning cannot be above vfa_alk_critical.");
}

/// Says what an input would give away.
void noteLeak(const SensorOptions& options, std::size_t input, std::size_t target,
              std::vector<std::string>& notes) {
    static const QRegularExpression kRatio("fostac|vfaalk|vfata|iapa|ripley");
    const std::string& name = options.log->table.columns[input].name;
    if (input == target)
        throw InputError("{} is the target, so it cannot be an input.", inQuotes(name));
    if (toQString(folded(name)).contains(kRatio) || options.log->meanings[input].role == Role::Vfa)
        notes.push_back(fmt::format(
            "The input {} seems to come from a measurement of VFA on the same day. If so, the "
            "scores flatter the sensor.",
            inQuotes(name)));
}

Reactor reactorOf(const SensorOptions& options, std::size_t target, double targetScale,
                  std::vector<std::string>& notes) {
    const Table& table = options.log->table;
    std::vector<double> alkalinity(table.days.size(), kMissing);
    if (!options.alkalinity.empty()) {
        const std::size_t column = options.columnOf(options.alkalinity, target);
        if (column == target) throw InputError("The target cannot also be the alkalinity.");
        alkalinity = scaled(table.columns[column].values,
                            mgPerUnitOf(table.columns[column], kCaco3MgPerMmolAlkalinity, notes));
        std::ranges::replace_if(alkalinity, [](double value) { return value <= 0; }, kMissing);
    }
    Reactor reactor{{table.days, scaled(table.columns[target].values, targetScale)},
                    {table.days, std::move(alkalinity)}};
    // Or a mistyped value would linger in the means for months.
    const Timeline counted(table.days, withoutLeaps(reactor.target.values()));
    for (const double halfLife : History::kTargetHalfLives)
        reactor.targetMeans.push_back(counted.fading(halfLife));
    std::vector<std::size_t> used;
    for (const std::string& name : options.inputs) {
        const std::size_t column = options.columnOf(name, target);
        if (std::ranges::count(used, column) > 0)
            throw InputError("The input {} is named twice.", inQuotes(name));
        used.push_back(column);
        noteLeak(options, column, target, notes);
        const Timeline input(table.days, readingsOf(options, column, notes));
        reactor.inputs.push_back({input, input.fading(History::kRecentHalfLife),
                                  input.fading(History::kAnchorHalfLife)});
    }
    return reactor;
}

void addRow(SensorFrame& frame, const SensorOptions& options, const Reactor& reactor,
            std::size_t place, std::size_t at) {
    constexpr int kEver = std::numeric_limits<int>::max();
    const std::vector<int>& days = options.log->table.days;
    const int day = days[at];
    const auto anchor =
        frame.timed ? reactor.target.lastRowBy(day - options.labAge()) : std::nullopt;
    const bool alkalinityAtOnce =
        !frame.timed || std::ranges::count(options.inputs, options.alkalinity) > 0;
    frame.rows.push_back(
        {place, day, reactor.target.values()[at],
         anchor ? std::optional(days[*anchor]) : std::nullopt, reactor.alkalinity.lastBy(day),
         reactor.alkalinity.lastBy(alkalinityAtOnce ? day : day - options.labAge(), kEver)});

    std::vector<double>& readings = frame.readings.values;
    for (std::size_t i = 0; i < reactor.inputs.size(); ++i)
        frame.inputs[i].values.push_back(readings.emplace_back(reactor.inputs[i][0].values()[at]));
    for (int lag = 0; lag <= options.settings.whole("lags"); ++lag) {
        for (const auto& input : reactor.inputs)
            readings.push_back(frame.timed ? input[0].lastBy(day - std::max(lag, 1)) : kMissing);
    }

    std::vector<double>& history = frame.history.values;
    history.push_back(anchor ? reactor.target.values()[*anchor] : kMissing);
    for (const Timeline& mean : reactor.targetMeans)
        history.push_back(anchor ? mean.values()[*anchor] : kMissing);
    for (const auto& [input, recent, slower] : reactor.inputs) {
        history.insert(history.end(), {input.lastBy(day), recent.lastBy(day),
                                       anchor ? input.lastBy(days[*anchor]) : kMissing,
                                       anchor ? slower.lastBy(days[*anchor]) : kMissing});
    }
    for (SampleSet* set : {&frame.readings, &frame.history})
        set->targets.push_back(frame.rows.back().target);
}

/// Sets the target's unit and the inputs' names, from the first reactor's columns.
void describe(SensorFrame& frame, const SensorOptions& options, std::size_t target,
              std::vector<std::string>& notes) {
    const InputFile& log = *options.log;
    const Column& column = log.table.columns[target];
    const int unit = options.settings.whole("vfa_unit");
    frame.target = {options.target, column.unit};
    frame.label = log.meanings[target].role == Role::Vfa ? "VFA" : options.target;
    if (log.meanings[target].role == Role::Vfa || unit > 0)
        frame.mgPerUnit = mgPerUnitOf(column, kAceticAcidMgPerMmol, notes);
    if (unit > 0) {
        if (std::isnan(frame.mgPerUnit))
            throw InputError("{} has no unit such as mg/L or mol/L, so vfa_unit cannot convert it.",
                             inQuotes(column.name));
        frame.target.unit = options.settings.describe("vfa_unit").format(unit);
        frame.mgPerUnit = unit == 1 ? 1 : 1000 * kAceticAcidMgPerMmol;
    }
    for (const std::string& name : options.inputs) {
        const std::size_t input = options.columnOf(name, target);
        const Role role = log.meanings[input].role;
        for (auto [wanted, place] : {std::pair(Role::Ph, &frame.chemistry.ph),
                                     {Role::Pco2, &frame.chemistry.pco2},
                                     {Role::Tan, &frame.chemistry.tan}}) {
            if (role == wanted && !*place) *place = frame.inputs.size();
        }
        frame.inputs.push_back({name, log.table.columns[input].unit});
    }
}

/// From a reactor's own column to the frame's unit.
double targetScaleOf(const SensorFrame& frame, const SensorOptions& options, std::size_t column,
                     std::size_t first) {
    const std::vector<Column>& columns = options.log->table.columns;
    for (const std::string& input : options.inputs) {
        const Column& own = columns[options.columnOf(input, column)];
        if (folded(own.unit) != folded(columns[options.columnOf(input, first)].unit))
            throw InputError("{} and {} have different units, so their reactors cannot be pooled.",
                             inQuotes(own.name), inQuotes(input));
    }
    if (columns[column].unit == frame.target.unit) return 1;
    const double scale =
        toMgPerL(columns[column], kAceticAcidMgPerMmol).value_or(kMissing) / frame.mgPerUnit;
    if (std::isnan(scale))
        throw InputError("{} cannot be converted to the unit of {}.",
                         inQuotes(columns[column].name), inQuotes(frame.target.name));
    return scale;
}

}  // namespace

SensorFrame::SensorFrame(const SensorOptions& options, std::vector<std::string>& notes)
    : calendar(options.log->table.calendar),
      timed(options.log->timed),
      labAge(timed ? options.labAge() : 1) {
    requireSuited(options);
    const std::vector<std::size_t> columns = options.targetColumns();
    describe(*this, options, columns.front(), notes);
    readings.width = inputs.size() * (2 + options.settings.whole("lags"));
    history.width = (inputs.size() + 1) * History::kBlock;
    std::vector<Reactor> all;
    for (const std::size_t column : columns) {
        const std::string& name = options.log->meanings[column].reactor;
        reactors.push_back(name.empty() ? "Digester 1" : name);
        all.push_back(reactorOf(options, column,
                                targetScaleOf(*this, options, column, columns.front()), notes));
    }
    for (std::size_t at = 0; at < options.log->table.days.size(); ++at) {
        const auto has = [&](const Timeline& series) { return !std::isnan(series.values()[at]); };
        for (std::size_t place = 0; place < all.size(); ++place) {
            if (has(all[place].target) ||
                std::ranges::any_of(all[place].inputs,
                                    [&](const auto& own) { return has(own[0]); }))
                addRow(*this, options, all[place], place, at);
        }
    }
    for (const Column& input : inputs) {
        const double lowest = quantileOf(input.values, 0);
        if (std::isnan(lowest))
            throw InputError("The input {} has no values. Leave it out.", inQuotes(input.name));
        if (lowest == quantileOf(input.values, 1))
            notes.push_back(
                fmt::format("The input {} never changes, so it tells the sensor nothing.",
                            inQuotes(input.name)));
    }
}

SensorFrame::Places SensorFrame::where(const std::function<bool(const Row&)>& wanted) const {
    Places places;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        if (wanted(rows[place])) places.push_back(place);
    }
    return places;
}

SensorFrame::Places SensorFrame::measured(Places places) const {
    std::erase_if(places, [&](std::size_t place) { return std::isnan(rows[place].target); });
    return places;
}

SensorFrame::Places SensorFrame::teaching(const Places& places,
                                          std::vector<std::string>* notes) const {
    constexpr double kFarInSpreads = 5;

    Places ordered = measured(places);
    std::ranges::sort(ordered, {},
                      [&](std::size_t place) { return std::pair(rows[place].reactor, place); });
    std::vector<bool> mistyped(rows.size());
    std::size_t noted = 0;
    for (std::size_t column = 0; column <= inputs.size(); ++column) {
        const bool input = column < inputs.size();
        std::vector<double> values;
        for (const std::size_t place : ordered)
            values.push_back(input ? inputs[column].values[place] : rows[place].target);
        const double spread = quantileOf(values, 0.9) - quantileOf(values, 0.1);
        for (std::ptrdiff_t i = 0; spread > 0 && i < std::ssize(values); ++i) {
            const double usual = quantileOf({values.begin() + std::max<std::ptrdiff_t>(i - 2, 0),
                                             values.begin() + std::min(i + 3, std::ssize(values))},
                                            0.5);
            if (const bool far = std::abs(values[i] - usual) > kFarInSpreads * spread; !far)
                continue;
            mistyped[ordered[i]] = true;
            if (notes == nullptr || noted++ >= kMostNotes) continue;
            notes->push_back(fmt::format(
                "{} is {} on {}, among values near {}. It may be mistyped, so no model learns from "
                "that day.",
                inQuotes((input ? inputs[column] : target).name), formatNumber(values[i]),
                formatDay(rows[ordered[i]].day, calendar), formatNumber(usual)));
        }
    }
    Places kept = measured(places);
    std::erase_if(kept, [&](std::size_t place) { return mistyped[place]; });
    return kept;
}

std::vector<double> SensorFrame::targetsOf(const Places& places) const {
    std::vector<double> targets;
    for (const std::size_t place : places) targets.push_back(rows[place].target);
    return targets;
}

}  // namespace digestwin
