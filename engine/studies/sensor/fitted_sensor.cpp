#include "studies/sensor/fitted_sensor.h"

#include <algorithm>
#include <cmath>

#include "core/named.h"
#include "core/qt_text.h"
#include "data/dates.h"
#include "learn/metrics.h"
#include "studies/manifest.h"
#include "studies/newer_rows.h"
#include "studies/sensor/readout.h"

namespace digestwin {
namespace {

using Row = SensorFrame::Row;

constexpr const char* kKind = "soft-sensor";

const SavedModel& modelOf(const Findings& findings) {
    if (!findings.model || findings.model->kind != kKind || findings.model->parts.size() != 2 ||
        findings.model->numbers.size() != 1)
        refuseModel(kKind);
    return *findings.model;
}

void append(const PlantLog& newer, const SensorOptions& options, InputFile& log,
            std::vector<std::string>& notes) {
    if (log.timed) newer.requireTime();
    const std::vector<std::size_t> targets = options.targetColumns();
    for (const std::string& input : options.inputs) {
        if (std::ranges::none_of(targets, [&](std::size_t target) {
                return newer.table.find(log.table.columns[options.columnOf(input, target)].name) !=
                       nullptr;
            }))
            throw InputError("The newer log has no column {}, which the sensor needs.",
                             inQuotes(input));
    }
    for (std::size_t i = 0; i < newer.meanings.size(); ++i) {
        const std::string& name = newer.table.columns[i].name;
        if (newer.meanings[i].role == log.meanings[targets.front()].role &&
            log.table.find(name) == nullptr)
            notes.push_back(
                fmt::format("The sensor does not know {}, and leaves it out. Check its heading, or "
                            "train again.",
                            inQuotes(name)));
    }
    Table rows = newer.table;
    if (!log.timed) {
        for (int& day : rows.days) day += log.table.days.back();
    }
    mergeRows(log.table, rows, notes);
}

void writeTyped(InputFile& log, std::size_t column, int day, const std::string& text,
                const std::string& name) {
    Table& table = log.table;
    if (day < table.days.front())
        throw InputError("{} is before the log begins.", formatDay(day, table.calendar));
    const double value = parseTypedNumber(text, name);
    const Role role = log.meanings[column].role;
    const bool signless = role != Role::Other && role != Role::AmbientTemperature;
    if (role == Role::Ph ? !isPossiblePh(value) : value < 0 && signless)
        throw InputError("{} cannot be {}.", name, formatNumber(value));
    if (const double usual = quantileOf(table.columns[column].values, 0.5);
        role == Role::Alkalinity && (value < usual / 20 || value > usual * 20))
        throw InputError("{} is {}, but about {} in the log. Check its unit.", name,
                         formatNumber(value), formatNumber(usual));
    spanDays(table, table.days.front(), std::max(day, table.days.back()));
    table.columns[column].values[day - table.days.front()] = value;
}

std::string sentenceOf(const SensorFrame& frame, const Sheet& estimates, std::size_t index) {
    const auto number = [&](const char* key) { return estimates.numbers(key)[index]; };
    const std::vector<std::string> cells = estimates.cells(index);
    std::string sentence =
        fmt::format("{}{}: {} is {}", cells[1], frame.timed ? " on " + cells[0] : "", frame.label,
                    formatQuantity(number("predicted"), frame.target.unit, 3));
    if (!std::isnan(number("upper")))
        sentence += fmt::format(" (90 %: {} to {})", formatNumber(number("lower"), 3),
                                formatNumber(number("upper"), 3));
    if (const double mg = number("predicted") * frame.mgPerUnit; !std::isnan(mg)) {
        sentence += ", or " + (frame.mgPerUnit == 1
                                   ? formatQuantity(mg / 1000 / kAceticAcidMgPerMmol, "mol/L", 3)
                                   : formatQuantity(mg, "mg/L", 3));
    }
    return fmt::format("{}. {}{}.", sentence, estimates.texts("state")[index],
                       estimates.texts("outside_training")[index].empty()
                           ? ""
                           : ", but outside what the sensor has seen");
}

/// What a reader should know of the row that the sentence is about.
void noteDoubts(const SensorFrame& frame, std::size_t place, bool readsHistory,
                std::vector<std::string>& notes) {
    const Row& row = frame.rows[place];
    for (const Column& input : frame.inputs) {
        if (std::isnan(input.values[place]))
            notes.push_back(fmt::format("{} has no reading that day, so the sensor guesses it.",
                                        inQuotes(input.name)));
    }
    const int oldest = 2 * frame.labAge + kLongestSampleGap;
    if (readsHistory && (!row.anchorDay || row.day - *row.anchorDay > oldest)) {
        notes.push_back(
            fmt::format("The sensor has no laboratory value from {} to {} days before, so it is "
                        "less sure than its "
                        "interval says. Give it a newer one.",
                        frame.labAge, oldest));
    }
}

/// Says so if a sample that the sensor has not used is worse than its estimate.
void noteWorseSamples(const SensorFrame& frame, const AlarmRule& rule, std::size_t place,
                      Severity sensed, std::vector<std::string>& notes) {
    const Row& row = frame.rows[place];
    const SensorFrame::Places samples = frame.measured(frame.where([&](const Row& own) {
        return own.reactor == row.reactor && own.day <= row.day &&
               own.day >= row.day - frame.labAge;
    }));
    if (samples.empty() || !frame.timed) return;
    const Row& last = frame.rows[samples.back()];
    if (const auto found = rule.judge(last.day, last.target, last.alkalinity);
        found && found->severity > sensed) {
        notes.push_back(fmt::format("The laboratory found {} in {} on {}, which is {}. Go by that.",
                                    formatQuantity(last.target, frame.target.unit),
                                    frame.reactors[row.reactor],
                                    formatDay(last.day, frame.calendar), nameOf(found->severity)));
    }
}

}  // namespace

QJsonObject toJson(const SensorReadout& readout) {
    return {{"summary", toQString(readout.sentence)},  {"unit", toQString(readout.unit)},
            {"synthetic", readout.synthetic},          {"estimates", recordsOf(readout.estimates)},
            {"warnings", recordsOf(readout.warnings)}, {"notes", toJson(readout.notes)}};
}

SavedModel FittedSensor::stored(const Sensor& sensor, const ConformalBand& band, double overload) {
    return {kKind, {overload}, {}, {sensor.save(), band.save()}};
}

FittedSensor::FittedSensor(const Findings& findings) : FittedSensor(findings, modelOf(findings)) {}

FittedSensor::FittedSensor(const Findings& findings, const SavedModel& saved)
    : options_(sensorOptionsOf(findings.manifest["options"],
                               importedLog(findings.manifest["data"], findings.source))),
      frame_(options_, knownNotes_),
      sensor_(saved.parts[0]),
      band_(saved.parts[1]),
      overload_(saved.numbers[0]) {}

std::optional<std::size_t> FittedSensor::reactorNamed(const std::string& name) const {
    if (name.empty()) return std::nullopt;
    return &named(frame_.reactors, name, std::identity(), "reactor") - frame_.reactors.data();
}

SensorFrame::Places FittedSensor::newRowsOf(const SensorFrame& frame, const ReadoutOptions& given,
                                            std::vector<std::string>& notes) const {
    const auto reactor = reactorNamed(given.reactor);
    std::vector<int> ends(frame_.reactors.size(), std::numeric_limits<int>::min());
    for (const Row& row : frame_.rows) ends[row.reactor] = row.day;
    const auto asked = [&](const Row& row) { return row.reactor == reactor.value_or(row.reactor); };
    SensorFrame::Places places =
        frame.where([&](const Row& row) { return asked(row) && row.day > ends[row.reactor]; });
    if (!places.empty()) return places;
    if (given.newerLog)
        notes.emplace_back("The newer log has no reading after the sensor's own log ends.");
    const int last = reactor ? ends[*reactor] : frame_.rows.back().day;
    return frame.where([&](const Row& row) { return asked(row) && row.day == last; });
}

std::pair<int, std::size_t> FittedSensor::type(const ReadoutOptions& given, InputFile& log) const {
    if (given.reactor.empty() && frame_.reactors.size() > 1)
        throw InputError("Say which reactor the readings are of: {}.", joined(frame_.reactors));
    const std::size_t reactor = reactorNamed(given.reactor).value_or(0);
    const std::size_t target = options_.targetColumns()[reactor];
    const Table& table = log.table;
    const auto write = std::bind_front(writeTyped, std::ref(log));

    const int day =
        given.day.empty() ? table.days.back() + 1 : parseDay(given.day, table.calendar, "The day");
    // Where reactors are pooled, an input also goes by this reactor's own heading.
    std::vector<std::pair<std::string, std::size_t>> columns;
    std::vector<std::string> names = options_.inputs;
    if (!options_.alkalinity.empty()) names.push_back(options_.alkalinity);
    for (const std::string& name : names) {
        const std::size_t column =
            columns.emplace_back(name, options_.columnOf(name, target)).second;
        if (options_.poolReactors) columns.emplace_back(table.columns[column].name, column);
    }
    for (const auto& [name, text] : given.readings)
        write(named(
                  columns, name, [](const auto& own) { return own.first; }, "input")
                  .second,
              day, text, name);
    if (given.labValue.empty() != given.labDay.empty())
        throw InputError("Give the laboratory value together with the day of its sample.");
    if (!given.labValue.empty()) {
        if (!readsHistory()) throw InputError("This sensor does not use laboratory values.");
        const int sampled = parseDay(given.labDay, table.calendar, "The day of the sample");
        if (day - sampled < options_.labAge())
            throw InputError(
                "This sensor uses laboratory values that are {} days old or more. For newer "
                "ones, train it with a lower lab age.",
                options_.labAge());
        write(target, sampled, given.labValue, "The laboratory value");
    }
    return {day, reactor};
}

SensorReadout FittedSensor::estimate(const ReadoutOptions& given) const {
    SensorReadout readout{.unit = frame_.target.unit};
    InputFile log = *options_.log;
    if (given.newerLog) append(*given.newerLog, options_, log, readout.notes);
    if (given.readings.empty() && !(given.day + given.labValue + given.labDay).empty())
        throw InputError("Give at least one reading for that day.");
    const auto typed = given.readings.empty() ? std::nullopt : std::optional(type(given, log));
    readout.synthetic = log.table.synthetic;
    SensorOptions options = options_;
    options.log = std::make_shared<const InputFile>(std::move(log));
    SensorFrame frame(options, readout.notes);
    std::erase_if(readout.notes, [&](const std::string& note) {
        return std::ranges::count(knownNotes_, note) > 0;
    });

    const SensorFrame::Places places =
        typed
            ? frame.where([&](const Row& row) { return std::pair(row.day, row.reactor) == typed; })
            : newRowsOf(frame, given, readout.notes);
    if (places.empty()) throw InputError("Give a reading of at least one input.");
    // What is typed is at hand, whatever its age.
    if (Row& row = frame.rows[places.front()]; typed && row.alkalinity > 0)
        row.knownAlkalinity = row.alkalinity;

    read(frame, places, readout);
    return readout;
}

void FittedSensor::read(const SensorFrame& frame, const SensorFrame::Places& places,
                        SensorReadout& readout) const {
    const AlarmRule rule(options_, frame, overload_);
    ReadoutWriter writer(frame, rule, readsHistory());
    writer.learntFrom(frame_, frame_.where([](const Row&) { return true; }));
    std::vector<double> values;
    std::vector<std::string> outside;
    std::size_t worst = 0;
    double worstBadness = -1;
    for (const auto [value, scale] : sensor_.estimate(frame, places)) {
        const std::size_t place = places[values.size()];
        outside.push_back(writer.add(place, value, band_.halfWidth() * scale));
        values.push_back(value);
        const Row& row = frame.rows[place];
        if (row.day < frame.rows[places.back()].day) continue;
        const auto finding = rule.judge(row.day, value, row.knownAlkalinity);
        const Finding state = finding.value_or(Finding());
        noteWorseSamples(frame, rule, place, state.severity, readout.notes);
        if (state.badness <= worstBadness) continue;
        worst = values.size() - 1;
        worstBadness = state.badness;
        readout.severity = finding ? std::optional(state.severity) : std::nullopt;
    }
    std::erase(outside, "");
    if (!outside.empty()) {
        readout.notes.push_back(fmt::format(
            "Outside the training range{}, so check this in the laboratory: {}.",
            places.size() > 1 ? fmt::format(" on {} of {} rows", outside.size(), places.size())
                              : "",
            outside.back()));
    }
    noteDoubts(frame, places[worst], readsHistory(), readout.notes);
    readout.estimates = writer.sheet();
    readout.warnings = sheetOf(AlarmScore(rule, frame, places, values).alarms, frame.calendar);
    readout.sentence = sentenceOf(frame, readout.estimates, worst);
}

}  // namespace digestwin
